package org.snr.onos;

import java.util.List;
import org.snr.network.Network;

/** The network as a new placement finds it at one moment. */
public final class NetworkStatus {
    private final Network network;
    private final List<String> problems;

    public NetworkStatus(Network network, List<String> problems) {
        this.network = network;
        this.problems = List.copyOf(problems);
    }

    /** Its slots and bandwidth are what is still free. */
    public Network network() {
        return network;
    }

    /** What keeps sites from being used, a sentence each. */
    public List<String> problems() {
        return problems;
    }
}
