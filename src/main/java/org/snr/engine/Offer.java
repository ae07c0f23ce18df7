package org.snr.engine;

import java.util.Collection;
import java.util.List;
import org.snr.network.Network;
import org.snr.placement.Request;

/** What a cluster can take: plan with this network and this request. */
public final class Offer {
    private final Network network;
    private final Request request;
    private final List<String> peers;

    Offer(Network network, Request request, Collection<String> peers) {
        this.network = network;
        this.request = request;
        this.peers = List.copyOf(peers);
    }

    /** The network, with no free slot at the sites that the cluster cannot use. */
    public Network network() {
        return network;
    }

    public Request request() {
        return request;
    }

    /** The sites that need routes to and from every worker: a running master and the submitting client. */
    public List<String> peers() {
        return peers;
    }
}
