package org.snr.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @TempDir
    private Path folder;

    private static OutputFile page(String name) {
        return new OutputFile("html", name, "html");
    }

    @Test
    void itReplacesAnEarlierPageButNoOtherFile() throws IOException {
        Path page = Files.writeString(folder.resolve("map.HTML"), "old");
        Path topology = Files.writeString(folder.resolve("wan.json"), "{}");

        page(page.toString()).write("new");

        assertThat(page).hasContent("new");
        assertThatThrownBy(() -> page(topology.toString())).hasMessageContaining("would overwrite");
    }

    @Test
    void aPlaceThatCannotHoldThePageIsRefused() {
        assertThatThrownBy(() -> page(folder.toString())).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> page(folder + "/none/map.html")).hasMessageContaining("there is no folder");
    }
}
