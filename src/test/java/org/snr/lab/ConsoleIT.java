package org.snr.lab;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The console as a person at a terminal has it, and the service as another app has it. */
@Tag("steering")
class ConsoleIT {
    @AutoClose
    private static Lab lab;

    @BeforeAll
    static void start() throws IOException {
        lab = Lab.start("console", SteeringScenario.SIX);
        // Two answers are compared, and no new measurement may come between them.
        lab.configure("apps/org.snr/settings", Map.of("maxProbesPerSecond", 0)).succeeded();
        Bundles.start(lab, OtherApp.class);
    }

    /** The start of a shell command that logs in to the console, from beside the controller. */
    private static String ssh(String user) throws IOException {
        Path password = Files.writeString(lab.logs().resolve("password"), "#!/bin/sh\necho " + lab.password() + "\n");
        Files.setPosixFilePermissions(password, PosixFilePermissions.fromString("rwx------"));
        return "SSH_ASKPASS='" + password + "' SSH_ASKPASS_REQUIRE=force TERM=xterm ssh -F none -p 8101"
                + " -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oHostKeyAlgorithms=+ssh-rsa"
                + " -oPreferredAuthentications=password " + user + "@127.0.0.1";
    }

    @Test
    void tabCompletesCommandsOptionsAndValues() throws IOException {
        Path keys = Files.writeString(lab.logs().resolve("keys"), "");
        Path screen = Files.writeString(lab.logs().resolve("screen"), "");
        lab.besideController().spawn(screen, "sh", "-c", "tail -f '" + keys + "' | " + ssh("onos") + " -tt");
        Lab.await("the prompt").untilAsserted(() -> assertThat(screen).content().contains("onos"));

        Files.writeString(keys, "snr-pla\ttabbed --wor\t2 --strat\tla\t\r", APPEND);
        Lab.await("the placement")
                .untilAsserted(() -> assertThat(screen).content().contains("tabbed is ACTIVE", "by strategy last"));

        Files.writeString(keys, "snr-rem\tta\t\r", APPEND);
        Lab.await("its removal")
                .untilAsserted(() -> assertThat(screen).content().contains("Removed tabbed."));
    }

    @Test
    void aViewerMayLookButNotChange() throws IOException {
        Shell shell = lab.besideController();

        assertThat(shell.run("sh", "-c", ssh("guest") + " snr-network").text()).contains("5 sites");
        assertThat(shell.run("sh", "-c", ssh("guest") + " snr-place viewed --workers 2")
                        .status())
                .isNotZero();
        assertThat(lab.rest("GET", "snr/placements/viewed", null).status()).isEqualTo(404);
    }

    @Test
    void anotherAppAddsAStrategyAndHearsEvents() {
        JsonNode compared = lab.rest("POST", "snr/compare", "{\"workers\": 2}").json();
        assertThat(compared.get("placements").findValuesAsText("strategy"))
                .containsExactly("optimal", "snr", "default", "last");

        lab.console("snr-place heard --workers 2").succeeded();
        lab.console("snr-remove heard").succeeded();

        Lab.await("the events")
                .untilAsserted(() -> assertThat(lab.logs().resolve("karaf.log"))
                        .content()
                        .contains("heard PLACED heard", "heard REMOVED heard"));
    }

    @Test
    void theConsoleAndRestAnswerThePlannersQuestionsAlike() {
        JsonNode scored = lab.console("snr-score a e --json").json();
        assertThat(scored.get("workers")).extracting(JsonNode::asText).containsExactlyInAnyOrder("a", "e");
        assertThat(lab.rest("POST", "snr/score", "{\"sites\": [\"a\", \"e\"]}")
                        .json()
                        .get("score"))
                .isEqualTo(scored.get("score"));

        JsonNode choices = lab.console("snr-tradeoffs --workers 2 --json").json();
        assertThat(choices.get("placements")).hasSizeGreaterThan(1);
        assertThat(lab.rest("POST", "snr/tradeoffs", "{\"workers\": 2}").json().findValues("totalCostPerGb"))
                .isEqualTo(choices.findValues("totalCostPerGb"));
    }
}
