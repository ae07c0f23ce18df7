package org.snr.lab.healing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.snr.api.PlacementJson;
import org.snr.lab.Lab;

/** The app's rules in the switches themselves. */
final class Rules {
    private Rules() {}

    /** Each rule after its node's id, without its counters. */
    static Set<String> inSwitches(Lab lab) {
        Set<String> rules = new HashSet<>();
        lab.nodes()
                .forEach(node -> lab.flows(node).stream()
                        .filter(rule -> rule.matches(".*priority=(10000|40001),.*"))
                        .forEach(rule -> rules.add(node + " " + rule.substring(rule.indexOf("priority=")))));
        return rules;
    }

    /** Each pair has one IPv4 rule on each switch of its route, one ARP rule, and gets through; there is no other. */
    static void assertExact(Lab lab) {
        Set<String> wanted = new HashSet<>();
        for (JsonNode json : lab.get("snr/placements").get("placements")) {
            assertThat(json.get("state").asText()).isEqualTo("ACTIVE");
            PlacementJson.read(json).routes().forEach(route -> {
                String pair = " " + lab.host(route.from()).ip() + " "
                        + lab.host(route.to()).ip();
                wanted.add(route.from() + " arp" + pair);
                route.path().forEach(node -> wanted.add(node + " ip" + pair));
                assertThat(lab.host(route.from()).reaches(lab.host(route.to()), Duration.ofSeconds(2)))
                        .isTrue();
            });
        }
        assertThat(inSwitches(lab).stream()
                        .map(rule -> rule.replaceAll(
                                "^(\\S+) priority=\\d+,(\\w+),.*(?:nw_src|arp_spa)=([\\d.]+),(?:nw_dst|arp_tpa)=([\\d.]+).*",
                                "$1 $2 $3 $4")))
                .containsExactlyInAnyOrderElementsOf(wanted);
    }
}
