package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.onos.NamedPlacement.State.ACTIVE;
import static org.snr.onos.NamedPlacement.State.DEGRADED;
import static org.snr.onos.control.Controller.await;
import static org.snr.onos.control.Fabric.device;
import static org.snr.onos.control.Fabric.link;
import static org.snr.onos.control.Fabric.port;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleService;
import org.snr.network.BadInputException;
import org.snr.onos.Endpoint;
import org.snr.onos.LinkIds;
import org.snr.onos.NamedPlacement;
import org.snr.onos.RefusedException;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Search;

/** Seeded runs of faults and requests. {@code -Dsnr.seed} and {@code -Dsnr.steps} give others. */
class RandomRunTest {
    private static final int SWITCHES = 8;

    private final Random random = new Random(Long.getLong("snr.seed", 1));
    private final List<int[]> cables = new ArrayList<>();

    @AutoClose
    private final Controller onos = new Controller();

    RandomRunTest() {
        for (int a = 1; a <= SWITCHES; a++) {
            cables.add(new int[] {a, a % SWITCHES + 1, 1 + random.nextInt(30)});
            if (a + 3 <= SWITCHES) {
                cables.add(new int[] {a, a + 3, 1 + random.nextInt(30)});
            }
        }
        onos.build(SWITCHES, cables.toArray(int[][]::new));
        for (int site = 1; site <= SWITCHES; site++) {
            onos.site(site, "'slots': 3");
        }
    }

    @Test
    void aThousandFaultsAndRequestsAlwaysSettleOnExactlyTheWantedRules() {
        int steps = Integer.getInteger("snr.steps", 1_000);
        int placed = 0;
        for (int step = 0; step < steps; step++) {
            try {
                placed += disturb() ? 1 : 0;
            } catch (NoPlacementException | RefusedException | BadInputException refused) {
                // The network is often too broken for a request; the rules must be right all the same.
                assertThat(refused.getMessage()).hasLineCount(1);
            }
            if (random.nextInt(4) == 0 || step == steps - 1) {
                onos.awaitLinks();
                settle();
            }
        }
        assertThat(placed).isGreaterThan(steps / 20);
    }

    /** ONOS can add a rule again just after its removal, and only its own poll mends that. */
    private void settle() {
        AtomicInteger tries = new AtomicInteger();
        await(() -> {
            if (tries.incrementAndGet() % 200 == 0) {
                IntStream.rangeClosed(1, SWITCHES)
                        .mapToObj(Fabric::device)
                        .filter(onos.fabric::isConnected)
                        .forEach(onos.switches::poll);
            }
            assertSettled();
        });
    }

    /** Says whether it placed something. */
    private boolean disturb() {
        int[] cable = cables.get(random.nextInt(cables.size()));
        int number = 1 + random.nextInt(SWITCHES);
        String name = "p" + random.nextInt(4);
        int kind = random.nextInt(100);
        if (kind < 25) {
            return onos.place(name, "--workers " + (2 + random.nextInt(3)) + " --require s" + number)
                    .changed();
        } else if (kind < 32) {
            onos.app().remove(name, false);
        } else if (kind < 36) {
            onos.app().rebalance(name, false, new Search());
        } else if (kind < 66) {
            onos.fabric.setCable(cable[0], cable[1], random.nextInt(10) < 7);
        } else if (kind < 72) {
            onos.delay(cable[0], cable[1], 1 + random.nextInt(30));
        } else if (kind < 75) {
            onos.fabric.disconnect(number);
        } else if (kind < 88) {
            if (!onos.fabric.isConnected(device(number)) && random.nextBoolean()) {
                onos.switches.wipe(device(number));
            }
            onos.fabric.connect(number);
        } else if (kind < 93) {
            onos.fabric.see(number, port(1 + random.nextInt(SWITCHES), 1 + number), true);
        } else if (kind < 98) {
            List<FlowRule> rules = onos.switches.rules();
            int chosen = random.nextInt(1_000);
            if (!rules.isEmpty()) {
                onos.onos.get(FlowRuleService.class).removeFlowRules(rules.get(chosen % rules.size()));
            }
        } else {
            onos.stopNode();
            onos.startNode();
        }
        return false;
    }

    /** A placement is ACTIVE exactly when working cables join all its hosts, and then it uses only those. */
    private void assertSettled() {
        for (NamedPlacement placement : onos.app().placements()) {
            boolean joined = placement.endpoints().values().stream().allMatch(host -> reachable(
                            placement.endpoints().values().iterator().next())
                    .contains(host.location().deviceId()));
            assertThat(placement.state()).as(placement.reason()).isEqualTo(joined ? ACTIVE : DEGRADED);
            if (joined) {
                assertThat(placement.routes().values().stream()
                                .flatMap(route -> route.links().stream())
                                .flatMap(id -> LinkIds.parse(id).stream()))
                        .allMatch(link -> onos.fabric.works(link.src()));
            }
        }
        onos.assertExactRules();
    }

    private Set<DeviceId> reachable(Endpoint host) {
        Set<DeviceId> reached = new HashSet<>();
        if (onos.fabric.isConnected(host.location().deviceId())) {
            reached.add(host.location().deviceId());
        }
        for (int hop = 0; hop < SWITCHES; hop++) {
            onos.fabric.cables.forEach((from, to) -> {
                if (reached.contains(from.deviceId()) && onos.fabric.works(from)) {
                    reached.add(to.deviceId());
                }
            });
        }
        return reached;
    }

    @Test
    void plannedChangesOfRouteLoseNoPacketAtAnyMoment() {
        Map<String, Endpoint> hosts = onos.place("all", "--workers 4 --require s1,s3,s6,s8")
                .placement()
                .endpoints();
        Set<String> ends = ConcurrentHashMap.newKeySet();
        onos.switches.onChange = () -> hosts.values().forEach(from -> hosts.values().stream()
                .filter(to -> to != from)
                .forEach(to -> ends.add(onos.switches.trace(from, to).end)));
        int before = onos.switches.operations.get();

        for (int change = 1; change <= 40; change++) {
            for (int[] cable : cables) {
                onos.delay(cable[0], cable[1], 1 << random.nextInt(8));
            }
            // Another order for the same workers is planned anew at once.
            onos.place("all", "--workers 4 --require s1,s3,s6,s8 --time-limit " + (10 + change));
        }

        onos.awaitExactRules();
        assertThat(onos.switches.operations.get() - before).isGreaterThan(500);
        assertThat(ends).containsExactly("delivered");
    }
}
