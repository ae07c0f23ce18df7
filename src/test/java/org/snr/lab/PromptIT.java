package org.snr.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The lab as a person runs it. It runs inside another lab here, whose ONOS stands for one that the person has. */
@Tag("steering")
class PromptIT {
    @Test
    void aRunningControllerIsUsedOnlyIfItHasRoomAndIsLeftAsItWas() {
        try (Lab lab = Lab.start("prompt", SteeringScenario.SIX, "--no-link-config", "--no-site-config")) {
            String guest = "ONOS_WEB_PASS=" + lab.password() + " mininet/lab examples/wan.json --controller 127.0.0.1";
            JsonNode occupied = lab.get("v1/network/configuration");

            Outcome refused = lab.besideController().run("sh", "-c", guest);

            assertThat(refused.status()).isOne();
            assertThat(refused.text()).contains("already has a device " + lab.device("a"));
            assertThat(lab.get("v1/network/configuration")).isEqualTo(occupied);

            lab.nodes().forEach(node -> lab.changeSwitch(node, "stop"));
            Lab.await("ONOS to miss the switches")
                    .until(() ->
                            !lab.get("v1/devices").findValuesAsText("available").contains("true"));
            Lab.await("their removal").until(() -> {
                List<String> left = lab.get("v1/devices").findValuesAsText("id");
                left.forEach(device -> lab.rest("DELETE", "v1/devices/" + device, null));
                return left.isEmpty();
            });
            lab.rest("DELETE", "v1/network/configuration/devices", null).succeeded();
            JsonNode empty = lab.get("v1/network/configuration");
            String typed = String.join(
                    "\n",
                    "snr-place far --workers 2 --require Dublin,Warsaw",
                    "Dublin ping -c 1 -w 30 Warsaw",
                    "link Dublin Warsaw down",
                    "delay Dublin London soon",
                    "snr-remove far");

            Outcome session = lab.besideController().run("sh", "-c", "echo \"$1\" | " + guest, "sh", typed);

            assertThat(session.succeeded().text())
                    .contains("ACTIVE", "1 received", "no link joins Dublin and Warsaw", "soon is not a number");
            assertThat(lab.get("v1/links").get("links")).isEmpty();
            assertThat(lab.get("v1/devices").get("devices")).isEmpty();
            assertThat(lab.get("v1/network/configuration")).isEqualTo(empty);
        }
    }
}
