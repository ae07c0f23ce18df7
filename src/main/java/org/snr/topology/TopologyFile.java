package org.snr.topology;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.snr.input.InputFile;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.topology.draft.Mappings;
import org.snr.topology.draft.NetworkBuilder;
import org.snr.topology.field.Latency;
import org.snr.topology.graph.Gml;
import org.snr.topology.graph.GraphMl;
import org.snr.topology.json.JsonTopology;
import org.snr.topology.table.MarkdownPage;
import org.snr.topology.table.SitesTable;
import org.snr.topology.table.Tables;

/** Reads a network from a file in any of the formats, which it tells apart by their content. */
public final class TopologyFile {
    private static final int OPENING_BYTES = 4096;

    private final Path file;
    private final List<String> mappings = new ArrayList<>();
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

    /** What the file's delays are, if it does not say. */
    public TopologyFile withLatency(Latency kind) {
        latency = kind;
        return this;
    }

    /** Reads a column or attribute as if it had another name, given as {@code NAME=MEANING}. */
    public TopologyFile withMapping(String mapping) {
        mappings.add(mapping);
        return this;
    }

    /** Where to say what was taken for granted, such as a unit, or left out. */
    public TopologyFile withNotes(Consumer<String> listener) {
        notes = listener;
        return this;
    }

    public Network read() {
        InputFile source = InputFile.of(file, notes);
        String name = file.getFileName().toString().replaceFirst("(?<=.)\\.\\w+$", "");
        NetworkBuilder builder = new NetworkBuilder(source, name, new Mappings(mappings), latency);
        return source.locating(() -> {
            readInto(builder, source);
            if (sites != null) {
                InputFile table = InputFile.of(sites, notes);
                table.locating(() -> SitesTable.read(table, builder));
            }
            return builder.build();
        });
    }

    private void readInto(NetworkBuilder builder, InputFile source) {
        byte[] bytes = source.bytes();
        String opening = new String(bytes, 0, Math.min(bytes.length, OPENING_BYTES), StandardCharsets.ISO_8859_1);
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (bytes.length == 0) {
            throw new BadInputException("the file is empty");
        }
        ForeignFormats.refuseBinary(name, opening);
        try {
            readInto(builder, source, name, opening);
        } catch (BadInputException e) {
            int line = source.line();
            source.at(0);
            if (builder.links().isEmpty() && !isMarkdown(name, opening)) {
                ForeignFormats.refuseText(opening);
            }
            source.at(line);
            throw e;
        }
    }

    private static void readInto(NetworkBuilder builder, InputFile source, String name, String opening) {
        // What is left is the same in every encoding.
        String visible = name.endsWith(".csv") || name.endsWith(".tsv") ? "" : opening.replaceAll("[^!-~]+", "");
        if (isMarkdown(name, opening)) {
            MarkdownPage.read(source, builder);
        } else if (visible.startsWith("<")) {
            GraphMl.read(source, builder);
        } else if (visible.startsWith("{") || visible.startsWith("[{") || name.endsWith(".json")) {
            JsonTopology.read(source, builder);
        } else if (visible.contains("graph[") || name.endsWith(".gml")) {
            Gml.read(source, builder);
        } else {
            Tables.read(source, source.bytes(), builder);
        }
    }

    /** A Markdown table has a line of dashes and bars under its header. */
    private static boolean isMarkdown(String name, String opening) {
        return name.endsWith(".md")
                || name.endsWith(".markdown")
                || opening.contains("|")
                        && opening.lines()
                                .anyMatch(line -> line.contains("|") && line.contains("-") && line.matches("[-|: ]+"));
    }
}
