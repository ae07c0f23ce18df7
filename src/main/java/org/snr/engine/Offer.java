package org.snr.engine;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Deployment;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.ClusterKind;
import org.snr.engine.workflow.RegisteredWorkers;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.NoPlacementException;

/** What a cluster can take, decided before planning: plan with this network. */
public final class Offer {
    private static final int UNLIMITED = Integer.MAX_VALUE;

    private final Cluster cluster;
    private final Set<String> peers = new LinkedHashSet<>();
    private Network network;
    /** Null unless the cluster is an external engine. */
    private RegisteredWorkers registered;

    Offer(Cluster cluster, Network whole, Map<String, String> addressBySite, Deployment current)
            throws EngineException, InterruptedException {
        this.cluster = cluster;
        network = whole;
        Map<String, String> addresses = cluster.addresses(addressBySite);
        cluster.client().ifPresent(site -> addPeer("client", site));
        if (cluster instanceof Cluster.Started) {
            narrow(
                    site -> addresses.containsKey(site) && cluster.host(site, "").home != null ? UNLIMITED : 0,
                    "has both an address and a home; list sites by their ids under sites");
        } else if (cluster.kind() != ClusterKind.WEBHOOK) {
            narrowToRegistered((Cluster.External) cluster, addresses, current);
        }
    }

    private void narrowToRegistered(Cluster.External external, Map<String, String> addresses, Deployment current)
            throws EngineException, InterruptedException {
        external.masterSite()
                .or(() -> RegisteredWorkers.siteOf(cluster, external.url().getHost(), addresses))
                .ifPresent(site -> addPeer("masterSite", site));
        try (Hosts hosts = new Hosts()) {
            registered = new RegisteredWorkers(external, hosts, addresses);
        }
        // The slots that the placement's own job holds are free for its successor.
        boolean holds = current != null
                && current.hasJob()
                && current.isAt(external.url().toString());
        Set<String> others = registered.atNoSite();
        narrow(
                site -> registered.freeSlots(site, holds ? current.slots.getOrDefault(site, 0) : 0),
                "has a registered worker with a free slot"
                        + (others.isEmpty() ? "" : "; the workers on " + others + " are at no site's address or host"));
    }

    /** A site that needs routes. One that is listed with an address but lies outside the network needs none. */
    private void addPeer(String field, String site) {
        if (network.node(site).isEmpty() && cluster.address(site).isEmpty()) {
            throw new BadInputException("cluster " + cluster + ": " + field + " " + site + " is no site's id");
        }
        network.node(site).map(Node::id).ifPresent(peers::add);
    }

    private void narrow(ToIntFunction<String> slots, String need) {
        if (network.sites().stream().allMatch(site -> slots.applyAsInt(site.id()) == 0)) {
            throw new NoPlacementException("in cluster " + cluster + ", no site " + need);
        }
        network = network.withNodes(node -> {
            int most = node.isSite() ? slots.applyAsInt(node.id()) : UNLIMITED;
            return most < node.slots().orElse(UNLIMITED) ? node.withSlots(most) : node;
        });
    }

    /** The network, with no free slot at the sites that the cluster cannot use. */
    public Network network() {
        return network;
    }

    /** The sites that need routes to and from every worker: an external master and the submitting client. */
    public List<String> peers() {
        return List.copyOf(peers);
    }

    /** Refuses the chosen workers if the cluster could not keep a job on them. */
    public void check(List<String> workers) {
        Optional.ofNullable(registered).flatMap(all -> all.objection(workers)).ifPresent(reason -> {
            throw new NoPlacementException(reason);
        });
    }
}
