package org.snr.onos.ui;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.snr.network.Network;
import org.snr.placement.Placement;

/** A site's part in a placement, the foremost first. */
enum Role {
    MASTER("M"),
    HUB("H"),
    SPOKE("S"),
    WORKER("W"),
    SOURCE("in"),
    SINK("out");

    private final String letters;

    Role(String letters) {
        this.letters = letters;
    }

    static Set<Role> of(String site, Placement placement, Network network) {
        Set<Role> roles = EnumSet.noneOf(Role.class);
        if (placement.master().equals(site)) {
            roles.add(MASTER);
        }
        if (placement.workers().contains(site)) {
            String tier =
                    network.node(site).map(node -> node.labels().get("tier")).orElse("");
            roles.add(tier.equals("hub") ? HUB : tier.equals("spoke") ? SPOKE : WORKER);
        }
        if (placement.sources().contains(site)) {
            roles.add(SOURCE);
        }
        if (placement.sinks().contains(site)) {
            roles.add(SINK);
        }
        return roles;
    }

    /** The foremost role's letters. A master shows its tier too. */
    static String badge(Set<Role> roles) {
        Role first = roles.iterator().next();
        return roles.stream()
                .filter(role -> role == first || first == MASTER && (role == HUB || role == SPOKE))
                .limit(2)
                .map(role -> role.letters)
                .collect(Collectors.joining());
    }

    static String words(Set<Role> roles) {
        return roles.stream().map(role -> role.name().toLowerCase(Locale.ROOT)).collect(Collectors.joining(", "));
    }
}
