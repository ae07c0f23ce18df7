package org.snr.format;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.snr.network.BadInputException;
import org.snr.network.Network;

/** Reads a network from a file in any of the formats, which it tells apart by their content. */
public final class TopologyFile {
    private static final int OPENING_BYTES = 4096;

    private final Path file;
    private Consumer<String> notes = note -> {};

    public TopologyFile(Path file) {
        this.file = file;
    }

    public static Network read(Path file) {
        return new TopologyFile(file).read();
    }

    /** Where to say what was taken for granted, such as a unit, or left out. */
    public TopologyFile withNotes(Consumer<String> listener) {
        notes = listener;
        return this;
    }

    public Network read() {
        Source source = Source.of(file, notes);
        NetworkBuilder builder =
                new NetworkBuilder(source, file.getFileName().toString().replaceFirst("(?<=.)\\.\\w+$", ""));
        return source.locating(() -> {
            readInto(builder, source);
            return builder.build();
        });
    }

    private void readInto(NetworkBuilder builder, Source source) {
        byte[] bytes = source.bytes();
        String opening = new String(bytes, 0, Math.min(bytes.length, OPENING_BYTES), StandardCharsets.US_ASCII)
                .replaceAll("[^!-~]", "");
        if (opening.startsWith("<")) {
            GraphMl.read(source, builder);
        } else if (opening.startsWith("{")) {
            NodeLinkJson.read(source, builder);
        } else {
            LinkList.read(
                    source,
                    Sheet.find(source, (row, next) -> LinkList.isHeader(row))
                            .orElseThrow(() -> new BadInputException("no header with the columns source and target")),
                    builder);
        }
    }
}
