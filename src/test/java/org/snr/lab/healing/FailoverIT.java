package org.snr.lab.healing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.lab.Lab.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.snr.api.PlacementJson;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.placement.Route;

/** Real switches get round cuts with no controller. {@code -Dsnr.topology} names another network with no single point of failure. */
@Tag("healing")
class FailoverIT {
    private static final String OTHER_NETWORK = System.getProperty("snr.topology");

    /** On the usual network the sites are behind routers, and a and e share one. */
    @AutoClose
    private final Lab lab = OTHER_NETWORK == null
            ? Lab.start("failover", HealingIT.TOPOLOGY, "--control-delay", "25", "--behind", "e", "a")
            : Lab.start("failover", Path.of(OTHER_NETWORK), "--control-delay", "25");

    private JsonNode placement() {
        return lab.get("snr/placements/etl");
    }

    private List<String> groups() {
        return lab.nodes().stream()
                .map(lab::onSwitch)
                .flatMap(shell -> shell.run("ovs-ofctl", "-O", "OpenFlow13", "dump-groups", shell.name())
                        .succeeded()
                        .out()
                        .lines())
                .filter(line -> line.contains("type=ff"))
                .toList();
    }

    @Test
    void everyPairOutlivesEachCutAndTheControllersReturn() throws IOException {
        int workers = Math.min(5, lab.hosts().size());
        lab.console("snr-place etl --survive cut --weights delay=1 --workers " + workers)
                .succeeded();
        List<Route> routes = PlacementJson.read(placement()).routes();
        await("every link to be protected")
                .untilAsserted(() -> assertThat(placement().at("/protection/unprotectedLinks"))
                        .isEmpty());
        assertThat(lab.console("snr-show etl").text())
                .containsPattern("Protected links: (\\d+) of \\1")
                .contains("the slowest route takes");
        Set<String> used = new HashSet<>();
        placement().at("/protection/protectedLinks").forEach(link -> used.add(link.asText()));
        List<JsonNode> links = lab.links().findParents("key").stream()
                .filter(link -> used.contains(link.get("key").asText()))
                .toList();
        Set<Set<String>> cables = links.stream()
                .map(link ->
                        Set.of(link.get("source").asText(), link.get("target").asText()))
                .collect(Collectors.toSet());
        assertThat(cables).hasSizeGreaterThan(2);
        long plain = routes.stream()
                .mapToLong(route ->
                        2 + route.links().stream().filter(used::contains).count())
                .sum();
        System.out.printf(
                "%d rules and %d groups, for at most %d plain rules%n",
                Rules.inSwitches(lab).size(), groups().size(), plain);

        lab.killController();
        for (Set<String> cable : cables) {
            List<String> ends = List.copyOf(cable);
            lab.link(ends.get(0), ends.get(1), false);
            routes.parallelStream()
                    .filter(route -> route.from().compareTo(route.to()) < 0)
                    .forEach(route -> assertThat(
                                    lab.host(route.from()).reaches(lab.host(route.to()), Duration.ofSeconds(10)))
                            .as("%s without %s", route, cable)
                            .isTrue());
            lab.link(ends.get(0), ends.get(1), true);
        }

        JsonNode cut = links.getFirst();
        Route crossing = routes.stream()
                .filter(route -> route.links().contains(cut.get("key").asText()))
                .findFirst()
                .orElseThrow();
        lab.link(cut.get("source").asText(), cut.get("target").asText(), false);
        Host from = lab.host(crossing.from());
        Pulse pulse = Pulse.during(from, lab.host(crossing.to()), 64, () -> {
            lab.startController();
            await("routes that avoid the cut").untilAsserted(() -> {
                assertThat(placement().get("state").asText()).isEqualTo("ACTIVE");
                assertThat(placement().get("routes").toString())
                        .doesNotContain(cut.get("key").asText());
            });
        });
        assertThat(pulse.lost).isZero();

        lab.console("snr-remove etl").succeeded();
        await("the rules and the groups to go")
                .until(() -> Rules.inSwitches(lab).isEmpty() && groups().isEmpty());
    }
}
