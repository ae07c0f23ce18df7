package org.snr.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlFileTest {
    @TempDir
    private Path folder;

    @Test
    void itReplacesAnEarlierPageButNoOtherFile() throws IOException {
        Path page = Files.writeString(folder.resolve("map.HTML"), "old");
        Path topology = Files.writeString(folder.resolve("wan.json"), "{}");

        new HtmlFile(page.toString()).write("new");

        assertThat(page).hasContent("new");
        assertThatThrownBy(() -> new HtmlFile(topology.toString())).hasMessageContaining("would overwrite");
    }

    @Test
    void aPlaceThatCannotHoldThePageIsRefused() {
        assertThatThrownBy(() -> new HtmlFile(folder.toString())).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> new HtmlFile(folder + "/none/map.html")).hasMessageContaining("there is no folder");
    }
}
