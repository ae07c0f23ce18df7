package org.snr.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.cli.Option;
import org.snr.network.BadInputException;
import org.snr.view.Usage;

/** Where {@code --html} saves the map. It is checked first, so that a slip costs no search. */
final class HtmlFile {
    static final Option OPTION = Usage.option("html", "FILE", "Also save the map as one self-contained page");

    private final Path file;

    HtmlFile(String name) {
        file = Path.of(name).toAbsolutePath();
        if (Files.isDirectory(file)) {
            throw new BadInputException("--html " + name + " is a folder; name a file in it");
        } else if (!Files.isDirectory(file.getParent())) {
            throw new BadInputException("--html " + name + ": there is no folder " + file.getParent());
        } else if (Files.isRegularFile(file) && !name.toLowerCase(Locale.ROOT).matches(".*\\.html?")) {
            // As in "--html wan.json", with the file's name forgotten.
            throw new BadInputException("--html " + name + " would overwrite a file that is not an .html page");
        }
    }

    void write(String page) throws IOException {
        Files.writeString(file, page);
    }
}
