package org.snr.onos.topology;

import org.onosproject.net.ConnectPoint;
import org.snr.network.Node;
import org.snr.onos.Endpoint;

/** A site and where it is now. It has either an endpoint or a problem. */
final class LocatedSite {
    final Node node;
    /** Where the host is or last was; null if that is unknown. */
    final ConnectPoint location;
    /** Whether that is a working port. */
    final boolean attached;

    final Endpoint endpoint;
    final String problem;

    LocatedSite(Node node, Endpoint endpoint) {
        this.node = node;
        this.location = endpoint.location();
        this.attached = true;
        this.endpoint = endpoint;
        this.problem = null;
    }

    LocatedSite(Node node, ConnectPoint location, boolean attached, String problem) {
        this.node = attached ? node : node.withSlots(0);
        this.location = location;
        this.attached = attached;
        this.endpoint = null;
        this.problem = "site " + node.id() + " " + problem;
    }
}
