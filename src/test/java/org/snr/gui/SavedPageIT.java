package org.snr.gui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.gui.Chromium.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The file that {@code bin/snr place --html} writes, in Chromium. */
@Tag("gui")
class SavedPageIT {
    @AutoClose
    private static final Chromium BROWSER = new Chromium();

    @TempDir
    private Path folder;

    private void open(Path topology, String options) throws IOException, InterruptedException {
        Path page = folder.resolve("map.html");
        List<String> command =
                new ArrayList<>(List.of("bin/snr", "place", topology.toString(), "--html", page.toString()));
        command.addAll(List.of(options.split(" ")));
        Process snr = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(snr.getInputStream().readAllBytes());
        assertThat(snr.waitFor()).as(output).isZero();
        BROWSER.driver.get(page.toUri().toString());
    }

    @AfterEach
    void nothingFailedOrWasLoaded() {
        assertThat(BROWSER.errors()).isEmpty();
        assertThat(BROWSER.strings("return performance.getEntriesByType('resource').map(each => each.name)"))
                .isEmpty();
    }

    @Test
    void theFileExplainsTheChoiceAndKeepsLabelsAsText() throws IOException, InterruptedException {
        open(PageIT.TOPOLOGY, "--workers 2 --weights delay=1");

        assertThat(BROWSER.workers()).containsExactlyInAnyOrder("b", "c");
        assertThat(BROWSER.text("#network")).startsWith("</title><b>WAN</b> {{script}} $1");
        BROWSER.type("#find", "mil", Keys.ENTER);
        assertThat(BROWSER.text("#site")).contains("note=<b>far</b>", "displaces " + PageIT.MARKUP.get(1), "1.00 5.00");

        BROWSER.click("#strategy-default");
        assertThat(BROWSER.workers()).containsExactlyInAnyOrder("a", "b");
        BROWSER.click("#plot .point:last-of-type");
        assertThat(BROWSER.workers()).containsExactlyInAnyOrder("c", "d");
        BROWSER.click("#fit-network");
        eventually(() -> assertThat(BROWSER.texts("#map .name")).containsAll(PageIT.MARKUP));
        assertThat(BROWSER.injected()).isEmpty();
    }

    @Test
    void nodesWithoutCoordinatesAreLaidOutApartAndEachRoleHasItsBadge() throws IOException, InterruptedException {
        Path links = Files.writeString(
                folder.resolve("links.csv"),
                "source,target,delay_ms\nh,s,1\nh,w,1\nh,m,1\nm,i,9\ns,o,9\nm,w,1\nm,s,1\n");
        Path sites = Files.writeString(folder.resolve("sites.csv"), "id,tier\nh,hub\ns,spoke\n");
        open(links, "--workers 4 --require h,s,w,m --source i --sink o --sites " + sites);

        assertThat(BROWSER.texts("#map .badge")).containsExactlyInAnyOrder("MH", "S", "W", "W", "in", "out");
        assertThat(BROWSER.attributes("#map .badge", "transform"))
                .doesNotHaveDuplicates()
                .noneMatch(at -> at.contains("NaN"));
        assertThat(BROWSER.text("#legend")).contains("Master", "Hub", "Spoke", "Worker", "Source", "Sink");
    }
}
