package org.snr.view;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.snr.network.BadInputException;

/** A file that an option names for the answer. It is checked first, so that a slip costs no search or measurement. */
public final class OutputFile {
    private final Path file;

    /** @param endings those of the files that it may replace, the usual one first */
    public OutputFile(String option, String name, String... endings) {
        file = Path.of(name).toAbsolutePath();
        String typed = "--" + option + " " + name;
        if (Files.isDirectory(file)) {
            throw new BadInputException(typed + " is a folder; name a file in it");
        } else if (!Files.isDirectory(file.getParent())) {
            throw new BadInputException(typed + ": there is no folder " + file.getParent());
        } else if (!Files.isWritable(Files.exists(file) ? file : file.getParent())) {
            throw new BadInputException(typed + ": you may not write there");
        } else if (Files.isRegularFile(file)
                && !name.toLowerCase(Locale.ROOT).matches(".*\\.(" + String.join("|", endings) + ")")) {
            // As in "--html wan.json", with the file's name forgotten.
            throw new BadInputException(typed + " would overwrite a file that does not end in ." + endings[0]);
        }
    }

    public void write(String text) throws IOException {
        Files.writeString(file, text);
    }
}
