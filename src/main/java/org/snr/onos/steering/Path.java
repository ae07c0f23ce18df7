package org.snr.onos.steering;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.snr.onos.Detours;
import org.snr.onos.Endpoint;
import org.snr.onos.LinkIds;

/** What the switches should do with the packets of one {@link HostPair}. */
public final class Path {
    enum Kind {
        FORWARD,
        DROP,
        GATEWAY,

        /** The same for a host whose packets are dropped. */
        IDLE_GATEWAY
    }

    final Kind kind;
    final Endpoint from;
    final Endpoint to;
    final List<String> links;

    /** Null unless the packets are confined to a region. */
    final Set<DeviceId> border;

    final Detours detours;

    private final HostPair pair;

    private Path(Kind kind, Endpoint from, Endpoint to, List<String> links, Set<DeviceId> border, Detours detours) {
        this.detours = detours;
        this.border = border;
        this.kind = kind;
        this.from = from;
        this.to = to;
        this.links = links;
        pair = new HostPair(from.ip(), isToGateway() ? from.gateway().orElseThrow() : to.ip());
    }

    /** Carries the packets over the links with these ids. */
    public static Path along(Endpoint from, List<String> links, Detours detours, Endpoint to) {
        return new Path(Kind.FORWARD, from, to, links, null, detours);
    }

    /** Drops the packets where they enter, so that no other app carries them where they may not go. */
    public static Path blocked(Endpoint from, Endpoint to) {
        return new Path(Kind.DROP, from, to, List.of(), null, Detours.NONE);
    }

    /** Answers the sender's ARP for a gateway that does not exist. */
    Path toGateway() {
        return new Path(
                kind == Kind.DROP ? Kind.IDLE_GATEWAY : Kind.GATEWAY,
                from.neighbour(),
                from.neighbour(),
                List.of(),
                null,
                Detours.NONE);
    }

    boolean isToGateway() {
        return kind == Kind.GATEWAY || kind == Kind.IDLE_GATEWAY;
    }

    /** The same, with the packets dropped wherever they are off the route: on its own switches, and on these. */
    public Path confinedBy(Set<DeviceId> switches) {
        return new Path(kind, from, to, links, switches, detours);
    }

    /** For two placements that use the same two addresses. One that has lost an address to the other yields. */
    Path sharedWith(Path other) {
        Path kept = kind == Kind.DROP || kind == Kind.IDLE_GATEWAY ? other : this;
        if (kind == other.kind && !detours.equals(other.detours)) {
            // One of them is new, and the other's detours may leave its region.
            Detours both = takesAnyDetour() ? other.detours : other.takesAnyDetour() ? detours : Detours.NONE;
            kept = new Path(kind, from, to, links, border, both.on(links));
        }
        if (border == null || other.border == null) {
            return kept.confinedBy(border == null ? other.border : border);
        }
        return kept.confinedBy(Set.copyOf(Sets.union(border, other.border)));
    }

    private boolean takesAnyDetour() {
        return border == null && detours.isEmpty();
    }

    /** The ports by which the packets enter their switches, from the first to the last. */
    List<ConnectPoint> entries() {
        List<ConnectPoint> entries = new ArrayList<>(List.of(from.location()));
        links.forEach(id -> LinkIds.parse(id).ifPresent(link -> entries.add(link.dst())));
        return entries;
    }

    public HostPair pair() {
        return pair;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Path)) {
            return false;
        }
        Path path = (Path) other;
        return path == this
                || (kind == path.kind
                        && links.equals(path.links)
                        && detours.equals(path.detours)
                        && from.equals(path.from)
                        && to.equals(path.to)
                        && Objects.equals(border, path.border));
    }

    @Override
    public int hashCode() {
        return Objects.hash(pair, links);
    }
}
