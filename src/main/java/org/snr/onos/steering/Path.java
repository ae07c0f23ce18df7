package org.snr.onos.steering;

import java.util.List;
import java.util.Objects;
import org.snr.onos.Endpoint;

/** What the switches should do with the packets of one {@link HostPair}. */
public final class Path {
    enum Kind {
        FORWARD,
        DROP,
        GATEWAY
    }

    final Kind kind;
    final Endpoint from;
    final Endpoint to;
    final List<String> links;
    private final HostPair pair;

    private Path(Kind kind, Endpoint from, Endpoint to, List<String> links) {
        this.kind = kind;
        this.from = from;
        this.to = to;
        this.links = links;
        pair = new HostPair(from.ip(), kind == Kind.GATEWAY ? from.gateway().orElseThrow() : to.ip());
    }

    /** Carries the packets over the links with these ids. */
    public static Path along(Endpoint from, List<String> links, Endpoint to) {
        return new Path(Kind.FORWARD, from, to, links);
    }

    /** Drops the packets where they enter, so that no other app carries them where they may not go. */
    public static Path blocked(Endpoint from, Endpoint to) {
        return new Path(Kind.DROP, from, to, List.of());
    }

    /** Answers the host's ARP for a gateway that does not exist. */
    public static Path toGateway(Endpoint from) {
        return new Path(Kind.GATEWAY, from, from, List.of());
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
                || (kind == path.kind && links.equals(path.links) && from.equals(path.from) && to.equals(path.to));
    }

    @Override
    public int hashCode() {
        return Objects.hash(pair, links);
    }
}
