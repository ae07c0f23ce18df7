package org.snr.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** An operator's whole path, which must hold on every network and with every way of attaching sites. */
@Tag("steering")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SteeringScenario {
    /**
     * The best three sites are a, b and c. From a to b the way through the plain switch x takes 5 ms, and the direct
     * link 30 ms. The link between b and c takes 4 ms one way and 8 ms back.
     */
    static final Path SIX = Path.of("src/test/resources/lab/six.json");

    static final String BEST_THREE = "--workers 3 --weights delay=1";

    Lab lab;
    Listener listener;
    /** What the switches hold for ONOS itself. */
    Set<String> idleRules;

    abstract Lab startLab();

    String request() {
        return BEST_THREE;
    }

    @BeforeAll
    void start() throws IOException {
        lab = startLab();
        listener = new Listener(lab);
        idleRules = rules();
    }

    @AfterEach
    void removePlacements() {
        for (JsonNode placement : lab.get("snr/placements").get("placements")) {
            lab.console("snr-remove " + placement.get("name").asText()).succeeded();
        }
        awaitRules(idleRules);
    }

    @AfterAll
    void stop() {
        // Either is null if it did not start, and the lab must end in any case.
        Optional.ofNullable(listener).ifPresent(Listener::close);
        Optional.ofNullable(lab).ifPresent(Lab::close);
    }

    @Test
    void workersTalkAlongTheChosenRoutesFromPlacementUntilRemoval() {
        new Traffic(lab, lab.console("snr-place --dry-run --json " + request()).json()).assertCutOff();
        assertThat(rules()).isEqualTo(idleRules);

        JsonNode placement = place("etl", request() + " --cluster " + Listener.CLUSTER);
        Traffic traffic = new Traffic(lab, placement);
        traffic.assertReachable();
        traffic.assertOnChosenLinksOnly();
        double errorMs = traffic.assertRoundTripsAsPredicted();
        System.out.printf(
                "%s: workers %s, %d rules, round trips within %.2f ms of the prediction%n",
                getClass().getSimpleName(), placement.get("workers"), rules().size() - idleRules.size(), errorMs);

        Lab.await("the notification").until(() -> !listener.notices("etl").isEmpty());
        JsonNode notice = listener.notices("etl").get(0);
        assertThat(notice.get("event").asText()).isEqualTo("PLACED");
        assertThat(notice.at("/placement/workers")).isEqualTo(placement.get("workers"));
        String master = placement.get("master").asText();
        assertThat(notice.get("addresses").get(master).asText())
                .isEqualTo(lab.host(master).ip());
        Lab.await("snr-show to report the notification")
                .untilAsserted(
                        () -> assertThat(lab.console("snr-show etl").text()).contains("accepted"));

        lab.console("snr-remove etl").succeeded();
        awaitRules(idleRules);
        traffic.assertCutOff();
    }

    JsonNode place(String name, String options) {
        JsonNode placement =
                lab.console("snr-place " + name + " --json " + options).json();
        assertThat(placement.get("state").asText()).isEqualTo("ACTIVE");
        return placement;
    }

    /** Every switch's rules, without their ages and counters. */
    Set<String> rules() {
        return lab.nodes().stream()
                .flatMap(node ->
                        lab.flows(node).stream().map(rule -> node + ": " + rule.substring(rule.indexOf("priority="))))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    void awaitRules(Set<String> wanted) {
        Lab.await("the switches' rules")
                .atMost(Duration.ofSeconds(45))
                .untilAsserted(() -> assertThat(rules()).containsExactlyInAnyOrderElementsOf(wanted));
    }

    /** A refusal is one line that names its cause, with no stack trace. */
    static void assertRefused(Outcome outcome, String... causes) {
        assertThat(outcome.status()).as("status of %s", outcome.text()).isNotZero();
        assertThat(outcome.text()).hasLineCount(1).contains(causes).doesNotContain("Exception", "null");
    }
}
