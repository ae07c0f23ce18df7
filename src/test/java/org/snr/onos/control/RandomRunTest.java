package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.onos.control.Fabric.device;
import static org.snr.onos.control.Fabric.port;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.group.GroupService;
import org.onosproject.store.service.StorageException;
import org.snr.network.BadInputException;
import org.snr.onos.Endpoint;
import org.snr.onos.RefusedException;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Search;

/** Seeded runs of faults and requests. {@code -Dsnr.seed} and {@code -Dsnr.steps} give others. */
class RandomRunTest {
    private static final int SWITCHES = TrueNetwork.SWITCHES;

    private final Random random = new Random(Long.getLong("snr.seed", 1));
    private final List<int[]> cables = new ArrayList<>();
    private final List<FlowRule> otherRules = new ArrayList<>();

    @AutoClose
    private final Controller onos = new Controller();

    private final TrueNetwork truth = new TrueNetwork(onos);

    RandomRunTest() {
        for (int a = 1; a <= SWITCHES; a++) {
            cables.add(new int[] {a, a % SWITCHES + 1, -1});
            if (a + 3 <= SWITCHES) {
                cables.add(new int[] {a, a + 3, -1});
            }
        }
        onos.withGroups(SWITCHES).build(SWITCHES, cables.toArray(int[][]::new));
        cables.forEach(cable -> truth.setDelay(cable[0], cable[1], 1 + random.nextInt(30)));
        for (int site = 1; site <= SWITCHES; site++) {
            onos.site(site, "'ip': null, 'slots': " + TrueNetwork.SLOTS);
            truth.setRegion(site, site <= 6);
            truth.putHost(site, port(site, 1), Fabric.ip(site));
        }
    }

    @Test
    void afterEveryFaultAndRequestTheStatesAreTrueAndTheRulesExact() {
        onos.withRealTimes().set("probeIntervalMs", 20);
        int steps = Integer.getInteger("snr.steps", 150);
        Map<Object, Integer> seen = new HashMap<>();
        for (int step = 0; step < steps; step++) {
            // Some steps are bursts, so that a fault also meets the repair of another.
            do {
                try {
                    disturb();
                } catch (NoPlacementException | RefusedException | BadInputException refused) {
                    // The network is often too broken for a request; the rules must be right all the same.
                    assertThat(refused.getMessage()).hasLineCount(1).doesNotContainPattern("of:[0-9a-f]+/");
                }
            } while (random.nextInt(4) == 0);
            try {
                settle();
            } catch (ConditionTimeoutException e) {
                throw new AssertionError("step " + step + ": " + e.getMessage(), e);
            }
            onos.app()
                    .placements()
                    .forEach(
                            placement -> seen.merge(placement.state() + " " + placement.isConfined(), 1, Integer::sum));
            onos.clock.skip(Duration.ofSeconds(random.nextInt(5)));
        }
        assertThat(List.of("ACTIVE true", "ACTIVE false", "DEGRADED true", "DEGRADED false"))
                .as("each state, confined and not, in %s", seen)
                .allMatch(kind -> seen.getOrDefault(kind, 0) > steps / 30);
    }

    /** ONOS can add a rule again just after its removal, and only its own poll mends that. */
    private void settle() {
        AtomicInteger tries = new AtomicInteger();
        onos.awaitSkipping(() -> {
            if (tries.incrementAndGet() % 200 == 0) {
                IntStream.rangeClosed(1, SWITCHES)
                        .mapToObj(Fabric::device)
                        .filter(onos.fabric::isConnected)
                        .forEach(onos.switches::poll);
            }
            truth.assertStatesAreTrue();
            truth.assertNothingIsOverbooked();
            truth.assertNothingLeavesItsRegion();
            truth.assertEveryWayRoundIsThere();
            onos.assertExactRules();
        });
    }

    private void disturb() {
        int[] cable = cables.get(random.nextInt(cables.size()));
        int number = 1 + random.nextInt(SWITCHES);
        int other = 1 + random.nextInt(SWITCHES);
        String name = "p" + random.nextInt(4);
        int kind = random.nextInt(100);
        if (kind < 25) {
            onos.place(name, request(number, other));
        } else if (kind < 29) {
            onos.app().remove(name, false);
        } else if (kind < 33) {
            onos.app().rebalance(name, false, new Search());
        } else if (kind < 53) {
            onos.fabric.setCable(cable[0], cable[1], random.nextInt(10) < 7);
        } else if (kind < 58) {
            truth.setDelay(cable[0], cable[1], 1 + random.nextInt(30));
        } else if (kind < 60) {
            onos.fabric.disconnect(number);
        } else if (kind < 72) {
            if (!onos.fabric.isConnected(device(number)) && random.nextBoolean()) {
                onos.switches.wipe(device(number));
            }
            onos.fabric.connect(number);
        } else if (kind < 76) {
            truth.putHost(number, port(random.nextBoolean() ? number : other, 1 + number), truth.address(number));
        } else if (kind < 80) {
            truth.changeAddresses(number, "10.0." + random.nextInt(3) + "." + number, random.nextBoolean());
        } else if (kind < 84) {
            truth.setRegion(number, random.nextInt(5) > 0);
        } else if (kind < 92) {
            changeOtherRules(cable, number, other);
        } else if (kind < 93) {
            onos.onos
                    .get(GroupService.class)
                    .getGroups(device(number))
                    .forEach(group -> onos.onos
                            .get(GroupService.class)
                            .removeGroup(group.deviceId(), group.appCookie(), group.appId()));
        } else if (kind < 96) {
            List<FlowRule> rules = onos.switches.rules();
            int chosen = random.nextInt(1_000);
            if (!rules.isEmpty()) {
                onos.onos.get(FlowRuleService.class).removeFlowRules(rules.get(chosen % rules.size()));
            }
        } else if (kind < 98) {
            onos.peers.atNextWrite(random.nextBoolean(), () -> {
                throw new StorageException.Timeout();
            });
        } else {
            onos.stopNode();
            onos.startNode();
        }
    }

    private String request(int required, int source) {
        int workers = 2 + random.nextInt(2);
        return (random.nextInt(4) == 0 ? "--slots " + 2 * workers : "--workers " + workers)
                + " --weights delay=1 --require s" + required
                + (random.nextInt(2) == 0 ? " --within region=eu" : "")
                + (random.nextInt(3) == 0 ? " --rate " + (10 + random.nextInt(30)) : "")
                + (random.nextInt(4) == 0 ? " --max-delay " + (20 + random.nextInt(40)) : "")
                + (random.nextInt(4) == 0 ? " --source s" + source : "");
    }

    /** Adds a rule of fwd or an operator's deny, and removes the oldest of many. */
    private void changeOtherRules(int[] cable, int from, int to) {
        boolean denies = random.nextInt(3) == 0;
        if (onos.fabric.isConnected(device(cable[0]))) {
            otherRules.add(
                    denies
                            ? onos.deny(cable[0], truth.address(from), truth.address(to))
                            : onos.forward(cable[0], from, to, cable[1]));
        }
        if (otherRules.size() > 20) {
            onos.onos.get(FlowRuleService.class).removeFlowRules(otherRules.remove(0));
        }
    }

    @Test
    void plannedChangesOfRouteLoseNoPacketAtAnyMoment() {
        Map<String, Endpoint> hosts = onos.place("all", "--workers 4 --require s1,s3,s6,s8")
                .placement()
                .endpoints();
        Set<String> ends = ConcurrentHashMap.newKeySet();
        onos.switches.onChange = () -> hosts.values()
                .forEach(from -> hosts.values().stream()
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
