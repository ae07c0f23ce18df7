package org.snr.lab.flink;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.snr.json.Json;
import org.snr.lab.Lab;
import org.snr.lab.Shell;
import org.snr.lab.engines.Engine;

/**
 * Dublin's clicks must stay in the EU, though the best way to Frankfurt is through London. The cluster is open, so that a
 * capture of every packet that reaches London's switch can read the records.
 */
class ResidencyTrial {
    private static final Path EUROPE = Path.of("src/test/resources/lab/europe.json");
    private static final String BOUND = " --reads clicks_eu=dublin --reads clicks_us=london --reads clicks_asia=london"
            + " --stay-within clicks_eu=region=eu";
    private static final String RAW_TO_FRANKFURT = BOUND + " --writes totals=frankfurt --all-at frankfurt";

    @Test
    void rawRecordsStayInTheirRegionThroughRepairsAndCatchUpAfterACut() throws IOException {
        try (FlinkLab flink = open("flink-residency")) {
            Lab lab = flink.lab;
            Clicks clicks = new Clicks(flink.folder);
            assertThat(flink.console("snr-place clicks --cluster flink --job clicks.sql" + RAW_TO_FRANKFURT)
                            .text())
                    .contains("may hold data of clicks_eu", "--state-at");
            lab.forwarding(true);

            String seen = captureAtLondon(flink, () -> {
                assertThat(way(flink.place(RAW_TO_FRANKFURT + " --state-at paris")))
                        .containsExactly("dublin", "frankfurt");
                clicks.playMinute(100);

                lab.link("dublin", "frankfurt", false);
                Lab.await("the way through Paris")
                        .until(() -> way(flink.placement()).contains("paris"));
                clicks.playMinute(100);

                lab.link("dublin", "paris", false);
                flink.awaitState("DEGRADED");
                clicks.writeMinute(100);
                Lab.await("Flink to give Dublin up")
                        .until(() -> flink.jobState().equals("RESTARTING"));
                lab.link("dublin", "paris", true);
                clicks.awaitTotals();
                flink.awaitState("ACTIVE");
            });

            assertThat(seen.contains(Clicks.visitorAt("clicks_us")))
                    .as("London's own clicks")
                    .isTrue();
            assertThat(seen.contains(Clicks.visitorAt("clicks_eu")))
                    .as("Dublin's clicks")
                    .isFalse();
        }
    }

    private static FlinkLab open(String name) throws IOException {
        FlinkLab flink = new FlinkLab(name, EUROPE, Engine.FLINK);
        flink.cluster.put("security", "off");
        flink.configure();
        return flink;
    }

    private static List<String> way(JsonNode placement) {
        for (JsonNode route : placement.get("routes")) {
            if (route.get("from").asText().equals("dublin")
                    && route.get("to").asText().equals("frankfurt")) {
                return List.of(Json.mapper().convertValue(route.get("path"), String[].class));
            }
        }
        return List.of();
    }

    /** What passes the ports of London's two WAN links, in both directions, with a character for each byte. */
    private static String captureAtLondon(FlinkLab flink, Runnable action) throws IOException {
        Shell london = flink.lab.onSwitch("london");
        List<Path> files = List.of(flink.folder.resolve("port3"), flink.folder.resolve("port4"));
        for (Path file : files) {
            String port = london.name() + file.getFileName().toString().replace("port", "-eth");
            london.spawn(flink.lab.logs().resolve("capture.log"), "socat", "-u", "INTERFACE:" + port, "CREATE:" + file);
            Lab.await("a packet at " + port).until(() -> Files.exists(file) && Files.size(file) > 0);
        }
        action.run();
        return Files.readString(files.get(0), StandardCharsets.ISO_8859_1)
                + Files.readString(files.get(1), StandardCharsets.ISO_8859_1);
    }
}
