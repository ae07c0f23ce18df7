package org.snr.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** With no site declared, every switch with one host is a site, named by the host's address. */
@Tag("steering")
class UndeclaredSitesIT {
    @Test
    void hostsAreSitesUntilASwitchHasTwo() {
        try (Lab lab = Lab.start("undeclared", SteeringScenario.SIX, "--no-site-config")) {
            Host a = lab.host("a");
            Host b = lab.host("b");

            JsonNode placement = lab.console("snr-place pair --json --workers 2 --require " + a.ip() + "," + b.ip())
                    .json();

            assertThat(placement.get("workers")).extracting(JsonNode::asText).containsExactlyInAnyOrder(a.ip(), b.ip());
            assertThat(a.reaches(b, Duration.ofSeconds(30))).isTrue();

            lab.move("e", "d");
            Lab.await("the refusal")
                    .untilAsserted(() -> SteeringScenario.assertRefused(
                            lab.console("snr-place --workers 2 --dry-run"),
                            lab.host("d").ip(),
                            lab.host("e").ip()));
        }
    }
}
