package org.snr.onos.control;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snr.onos.Endpoint;
import org.snr.onos.NamedPlacement;
import org.snr.onos.SitePair;
import org.snr.onos.config.Settings;
import org.snr.onos.steering.HostPair;
import org.snr.onos.steering.Installer;
import org.snr.onos.steering.Path;

/** Tells the {@link Installer} the paths of all placements, and answers for each placement how far its rules are. */
final class Steering {
    private final Installer installer;
    private final Map<String, Paths> byName = new HashMap<>();
    private int priority;

    Steering(Installer installer) {
        this.installer = installer;
    }

    void steer(Map<String, NamedPlacement> placements, Set<SitePair> urgent, Settings settings) {
        boolean changed = byName.keySet().retainAll(placements.keySet()) || priority != settings.priority();
        for (NamedPlacement placement : placements.values()) {
            Paths known = byName.get(placement.name());
            if (known == null || known.placement != placement) {
                byName.put(placement.name(), new Paths(placement));
                changed = true;
            }
        }
        if (changed) {
            priority = settings.priority();
            Map<HostPair, Path> all = new HashMap<>();
            Set<HostPair> hurried = new HashSet<>();
            placements.values().stream().filter(NamedPlacement::isSteered).forEach(placement -> {
                byName.get(placement.name()).byPair.forEach(all::putIfAbsent);
                Map<String, Endpoint> hosts = placement.endpoints();
                urgent.stream()
                        .filter(pair -> hosts.containsKey(pair.from()) && hosts.containsKey(pair.to()))
                        .forEach(pair -> hurried.add(new HostPair(
                                hosts.get(pair.from()).ip(),
                                hosts.get(pair.to()).ip())));
            });
            installer.want(all, hurried, priority);
        }
        installer.advance(settings);
    }

    /** What the switches should do for one placement. */
    static Collection<Path> paths(NamedPlacement placement) {
        List<Path> paths = new ArrayList<>();
        Map<String, Endpoint> hosts = placement.endpoints();
        Set<Endpoint> senders = new HashSet<>();
        placement.routes().forEach((pair, route) -> {
            Endpoint from = hosts.get(pair.from());
            Endpoint to = hosts.get(pair.to());
            paths.add(
                    placement.blocked().contains(pair) ? Path.blocked(from, to) : Path.along(from, route.links(), to));
            if (from.answerGatewayArp() && senders.add(from)) {
                paths.add(Path.toGateway(from));
            }
        });
        return paths;
    }

    boolean isConfirmed(String name) {
        return installer.areConfirmed(pairs(name));
    }

    boolean isCleared(String name) {
        return installer.areCleared(pairs(name));
    }

    Optional<String> failure(String name) {
        return installer.failure(pairs(name));
    }

    private Set<HostPair> pairs(String name) {
        return byName.get(name).byPair.keySet();
    }

    private static final class Paths {
        private final NamedPlacement placement;
        private final Map<HostPair, Path> byPair = new HashMap<>();

        Paths(NamedPlacement placement) {
            this.placement = placement;
            paths(placement).forEach(path -> byPair.putIfAbsent(path.pair(), path));
        }
    }
}
