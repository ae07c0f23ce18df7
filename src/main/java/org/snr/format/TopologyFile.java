package org.snr.format;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.snr.network.BadInputException;
import org.snr.network.Network;

/** Reads a network from a file in any of the formats, which it tells apart by their content. */
public final class TopologyFile {
    private static final int OPENING_BYTES = 4096;

    private final Path file;
    private Path sites;
    private Latency latency;
    private Consumer<String> notes = note -> {};

    public TopologyFile(Path file) {
        this.file = file;
    }

    public static Network read(Path file) {
        return new TopologyFile(file).read();
    }

    /** A table that adds slots, labels and coordinates to the nodes. */
    public TopologyFile withSites(Path table) {
        sites = table;
        return this;
    }

    /** What the cells of a matrix are, for one that does not say. */
    public TopologyFile withLatency(Latency kind) {
        latency = kind;
        return this;
    }

    /** Where to say what was taken for granted, such as a unit, or left out. */
    public TopologyFile withNotes(Consumer<String> listener) {
        notes = listener;
        return this;
    }

    public Network read() {
        Source source = Source.of(file, notes);
        String name = file.getFileName().toString().replaceFirst("(?<=.)\\.\\w+$", "");
        NetworkBuilder builder = new NetworkBuilder(source, name);
        return source.locating(() -> {
            readInto(builder, source);
            if (sites != null) {
                Source table = Source.of(sites, notes);
                table.locating(() -> SitesTable.read(table, builder));
            }
            return builder.build();
        });
    }

    private void readInto(NetworkBuilder builder, Source source) {
        byte[] bytes = source.bytes();
        String opening = new String(bytes, 0, Math.min(bytes.length, OPENING_BYTES), StandardCharsets.ISO_8859_1);
        String name = file.toString().toLowerCase(Locale.ROOT);
        // What is left is the same in every encoding.
        String visible = name.endsWith(".csv") || name.endsWith(".tsv") ? "" : opening.replaceAll("[^!-~]+", "");
        if (bytes.length == 0) {
            throw new BadInputException("the file is empty");
        } else if (opening.startsWith("PK\3\4") || opening.startsWith("\u001f\u008b")) {
            throw new BadInputException("this is a workbook or an archive; save it as CSV, or unpack it");
        } else if (visible.startsWith("<")) {
            GraphMl.read(source, builder);
        } else if (visible.startsWith("{") || name.endsWith(".json")) {
            JsonNode rest = NodeLinkJson.read(source, builder);
            if (OnosConfiguration.isOne(rest)) {
                OnosConfiguration.read(rest, source, builder);
            }
        } else if (visible.contains("graph[") || name.endsWith(".gml")) {
            Gml.read(source, builder);
        } else {
            Optional<Sheet> list = Sheet.find(source, (row, next) -> LinkList.isHeader(row));
            if (list.isEmpty()) {
                Matrix.find(source)
                        .orElseThrow(
                                () -> new BadInputException(
                                        "found neither a header with the columns source and target, nor a matrix whose rows and columns have the same names"))
                        .read(latency, builder);
                return;
            }
            LinkList.read(source, list.get(), builder);
        }
        if (latency != null) {
            throw new BadInputException(
                    "--latency is for a matrix; elsewhere name round trips rtt_ms, and one-way delays delay_ms");
        }
    }
}
