package org.snr.engine;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.snr.network.Network;
import org.snr.placement.NoPlacementException;

/** What a cluster can take: plan with this network. */
public final class Offer {
    private final Network network;
    private final List<String> peers;
    private final Function<List<String>, Optional<String>> objection;

    Offer(Network network, Collection<String> peers) {
        this(network, peers, workers -> Optional.empty());
    }

    Offer(Network network, Collection<String> peers, Function<List<String>, Optional<String>> objection) {
        this.objection = objection;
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

    /** Refuses the chosen workers if the cluster could not keep a job on them. */
    public void check(List<String> workers) {
        objection.apply(workers).ifPresent(reason -> {
            throw new NoPlacementException(reason);
        });
    }
}
