package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.onos.control.Fabric.link;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.onlab.packet.Ethernet;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;
import org.snr.onos.Endpoint;
import org.snr.onos.LinkIds;
import org.snr.onos.NamedPlacement;
import org.snr.onos.steering.HostPair;

/** Judges the switches by following packets, not by the app's own way of making rules. */
final class RuleCheck {
    private final Controller onos;
    private final Switches switches;
    private final Fabric fabric;

    RuleCheck(Controller onos) {
        this.onos = onos;
        switches = onos.switches;
        fabric = onos.fabric;
    }

    /** Every pair of an active placement is delivered over its stored route and has its ARP answered, none loops whatever fails, and no other rule is left. */
    void assertExact() {
        List<FlowRule> present = switches.rules();
        Set<FlowRule> used = new HashSet<>();
        Set<HostPair> excused = new HashSet<>();
        Map<HostPair, FlowRule> arp = new HashMap<>();
        present.stream()
                .filter(rule -> fabric.isConnected(rule.deviceId()))
                .filter(rule -> rule.selector().criteria().contains(Criteria.matchEthType(Ethernet.TYPE_ARP)))
                .forEach(rule -> arp.put(HostPair.of(rule).orElseThrow(), rule));
        for (NamedPlacement placement : onos.app().placements()) {
            placement.routes().forEach((pair, route) -> {
                Endpoint from = placement.endpoints().get(pair.from());
                Endpoint to = placement.endpoints().get(pair.to());
                HostPair hosts = new HostPair(from.ip(), to.ip());
                Switches.Trace trace = switches.trace(from, to);
                Switches.Trace ways = switches.everyWay(from, to);
                used.addAll(ways.rules);
                used.add(arp.get(hosts));
                if (placement.isConfined()) {
                    present.stream()
                            .filter(rule -> rule.selector().getCriterion(Criterion.Type.IN_PORT) == null
                                    && HostPair.of(rule).equals(Optional.of(hosts)))
                            .forEach(used::add);
                }
                if (ways.rules.stream().anyMatch(rule -> rule.appId() != Controller.APP.id())) {
                    excused.add(hosts);
                }
                if (!excused.contains(hosts)) {
                    assertThat(ways.end).as("%s of %s", pair, placement.name()).isNotEqualTo("loop");
                }
                if (placement.state() == NamedPlacement.State.ACTIVE) {
                    assertThat(trace.end).as("%s of %s", pair, placement.name()).isEqualTo("delivered");
                    assertThat(trace.links)
                            .isEqualTo(route.links().stream()
                                    .filter(id -> id.startsWith("of:"))
                                    .collect(Collectors.toList()));
                    assertThat(arp).containsKey(hosts);
                    assertThat(arp.get(hosts).deviceId())
                            .isEqualTo(from.location().deviceId());
                } else {

                    // Until its switches are back, such a pair keeps what it has.
                    if (!fabric.isConnected(from.location().deviceId())
                            || route.links().stream()
                                    .flatMap(id -> LinkIds.parse(id).stream())
                                    .anyMatch(link ->
                                            !fabric.isConnected(link.dst().deviceId()))) {
                        excused.add(hosts);
                    }
                }
            });
        }
        assertThat(present.stream()
                        .filter(rule -> fabric.isConnected(rule.deviceId()) && !used.contains(rule))
                        .filter(rule -> !excused.contains(HostPair.of(rule).orElseThrow())))
                .as(
                        "stray rules beside %s",
                        onos.app().placements().stream()
                                .map(NamedPlacement::reason)
                                .collect(Collectors.toList()))
                .isEmpty();
    }
}
