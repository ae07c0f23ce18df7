package org.snr.engine;

import java.util.Collection;
import java.util.List;
import org.snr.network.Network;

/** What a cluster can take: plan with this network. */
public final class Offer {
    private final Network network;
    private final List<String> peers;

    Offer(Network network, Collection<String> peers) {
        this.network = network;
        this.peers = List.copyOf(peers);
    }

    /** The network, with no free slot at the sites that the cluster cannot use. */
    public Network network() {
        return network;
    }

    /** The sites that need routes to and from every worker: a running master and the submitting client. */
    public List<String> peers() {
        return peers;
    }
}
