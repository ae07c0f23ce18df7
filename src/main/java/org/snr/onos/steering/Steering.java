package org.snr.onos.steering;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.onosproject.net.DeviceId;
import org.snr.onos.Endpoint;
import org.snr.onos.NamedPlacement;
import org.snr.onos.SitePair;
import org.snr.onos.config.Settings;

/** Tells the {@link Installer} the paths of all placements, and answers for each placement how far its rules are. */
public final class Steering implements AutoCloseable {
    private final Installer installer;
    private final Overrides overrides;
    private final Auditor auditor;
    private final Map<String, Share> byName = new HashMap<>();
    private int priority;

    public Steering(Installer installer, Auditor auditor, Overrides overrides) {
        this.installer = installer;
        this.auditor = auditor;
        this.overrides = overrides;
    }

    public void switchConnected(DeviceId device) {
        installer.distrust(device);
        auditor.suspect(device);
    }

    /** May be called from any thread. */
    public void rulesChanged(DeviceId device) {
        auditor.suspect(device);
    }

    public void auditIfDue(long nowMs) {
        auditor.auditIfDue(installer, overrides, priority, nowMs);
    }

    public boolean isIdle() {
        return installer.isIdle();
    }

    /** @param urgent the pairs whose present route has failed */
    public void steer(Map<String, NamedPlacement> placements, Set<SitePair> urgent, Settings settings) {
        boolean changed = byName.keySet().retainAll(placements.keySet()) || priority != settings.priority();
        for (NamedPlacement placement : placements.values()) {
            Share known = byName.get(placement.name());
            if (known == null || known.placement != placement) {
                byName.put(placement.name(), new Share(placement));
                changed = true;
            }
        }
        if (changed) {
            priority = settings.priority();
            Map<HostPair, Path> all = new HashMap<>();
            Set<HostPair> hurried = new HashSet<>();
            placements.values().stream().filter(NamedPlacement::isSteered).forEach(placement -> {
                byName.get(placement.name()).paths.forEach((pair, path) -> all.merge(pair, path, Path::sharedWith));
                urgent.stream()
                        .filter(pair -> placement.endpoints().keySet().containsAll(List.of(pair.from(), pair.to())))
                        .forEach(pair -> hurried.add(HostPair.of(placement, pair)));
            });
            installer.want(all, hurried, priority);
        }
        installer.advance(settings);
    }

    /** What the switches should do for these placements. */
    public static Map<HostPair, Path> paths(Collection<NamedPlacement> placements) {
        Map<HostPair, Path> paths = new HashMap<>();
        for (NamedPlacement placement : placements) {
            Map<String, Endpoint> hosts = placement.endpoints();
            Set<DeviceId> border = placement.isConfined() ? placement.border() : null;
            placement.routes().forEach((pair, route) -> {
                Endpoint from = hosts.get(pair.from());
                Endpoint to = hosts.get(pair.to());
                Path path = placement.blocked().contains(pair)
                        ? Path.blocked(from, to)
                        : Path.along(from, route.links(), placement.detours(pair, route.links()), to);
                paths.merge(path.pair(), border == null ? path : path.confinedBy(border), Path::sharedWith);
                if (from.answerGatewayArp()) {
                    paths.merge(path.toGateway().pair(), path.toGateway(), Path::sharedWith);
                }
            });
        }
        return paths;
    }

    /** The ids of the placement's links for which the switches have confirmed every pair's way round. */
    public Set<String> protectedLinks(NamedPlacement placement) {
        Map<String, Boolean> links = new HashMap<>();
        if (!placement.protection().detours().isEmpty()) {
            placement
                    .routes()
                    .forEach((pair, route) -> route.links()
                            .forEach(link -> links.merge(
                                    link,
                                    installer.protects(HostPair.of(placement, pair), link),
                                    Boolean::logicalAnd)));
        }
        links.values().removeIf(isProtected -> !isProtected);
        return links.keySet();
    }

    @Override
    public void close() {
        installer.close();
    }

    /** All the placement's pairs. */
    public Pairs of(String name) {
        Share share = byName.get(name);
        return new Pairs(share, share.paths.keySet());
    }

    /** Without the pairs that only a retiring plan has. */
    public Pairs staying(String name) {
        Share share = byName.get(name);
        NamedPlacement placement = share.placement;
        if (share.staying == null) {
            share.staying = (placement.retiring().isEmpty()
                            ? share.paths
                            : paths(List.of(placement.withPlans(placement.plan(), Optional.empty()))))
                    .keySet();
        }
        return new Pairs(share, share.staying);
    }

    /** Some pairs of one placement. */
    public final class Pairs {
        private final Share share;
        private final Set<HostPair> pairs;

        private Pairs(Share share, Set<HostPair> pairs) {
            this.share = share;
            this.pairs = pairs;
        }

        public boolean areConfirmed() {
            return installer.areConfirmed(pairs);
        }

        public boolean areSettled() {
            return installer.areSettled(pairs);
        }

        public boolean areCleared() {
            return installer.areCleared(pairs);
        }

        public Optional<SwitchFault> fault() {
            return installer
                    .failure(pairs)
                    .or(() -> share.overridden().entrySet().stream()
                            .filter(entry -> pairs.contains(entry.getKey()))
                            .map(Map.Entry::getValue)
                            .findFirst());
        }
    }

    /** One placement's part of the paths. */
    private final class Share {
        private final NamedPlacement placement;
        private final Map<HostPair, Path> paths;
        private final Map<HostPair, SwitchFault> overridden = new LinkedHashMap<>();
        private Set<HostPair> staying;
        private long comparedAt = -1;

        Share(NamedPlacement placement) {
            this.placement = placement;
            paths = paths(List.of(placement));
        }

        Map<HostPair, SwitchFault> overridden() {
            if (comparedAt != overrides.version()) {
                comparedAt = overrides.version();
                overridden.clear();
                placement.routes().keySet().forEach(pair -> {
                    HostPair hosts = HostPair.of(placement, pair);
                    overrides.of(paths.get(hosts), pair).ifPresent(fault -> overridden.put(hosts, fault));
                });
            }
            return overridden;
        }
    }
}
