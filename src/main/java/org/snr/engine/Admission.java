package org.snr.engine;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.NoPlacementException;

/** Decides, before planning, which sites an engine's cluster can use, and refuses what it could not do. */
final class Admission {
    private static final int UNLIMITED = Integer.MAX_VALUE;

    private final Cluster cluster;
    private final Network network;
    private final Map<String, String> addresses;

    Admission(Cluster cluster, Network network, Map<String, String> addressBySite) {
        this.cluster = cluster;
        this.network = network;
        this.addresses = cluster.addresses(addressBySite);
    }

    /** The checks that need no host and no network. */
    static void check(Cluster cluster, Job job, Deployment current) {
        if (current != null && current.cluster().kind() != cluster.kind()) {
            throw new BadInputException(
                    "this placement runs on " + current.cluster().kind() + ", and cluster " + cluster
                            + " is of the kind " + cluster.kind() + "; remove the placement first");
        }
        if (cluster.kind() == Cluster.Kind.WEBHOOK) {
            return;
        }
        Driver driver = Driver.of(cluster);
        job.jar().ifPresent(cluster::jar);
        for (Map<String, String> settings : List.of(cluster.settings(), job.settings())) {
            for (String key : settings.keySet()) {
                if (key.matches(driver.placedSettings())) {
                    throw new BadInputException("the setting " + key
                            + " follows from the placement and the cluster's ports, and cannot be given");
                }
            }
        }
        driver.check(cluster, job);
    }

    Offer offer(Deployment current) throws EngineException, InterruptedException {
        Set<String> peers = new LinkedHashSet<>();
        cluster.client().flatMap(site -> peer("client", site)).ifPresent(peers::add);
        if (!cluster.isRunning()) {
            Network usable = narrow(
                    site -> addresses.containsKey(site) && cluster.site(site, "").home != null ? UNLIMITED : 0,
                    "has both an address and a home; list sites by their ids under sites");
            return new Offer(usable, peers);
        }
        cluster.masterSite()
                .or(() -> Roster.siteOf(cluster, cluster.url().getHost(), addresses))
                .flatMap(site -> peer("masterSite", site))
                .ifPresent(peers::add);
        Roster roster;
        try (Hosts hosts = new Hosts()) {
            roster = new Roster(
                    cluster, Driver.of(cluster).master(new Master.Endpoint(cluster, null, hosts)), addresses);
        }
        // The slots that the placement's own job holds are free for its successor.
        Map<String, Integer> own = current != null
                        && current.hasJob()
                        && cluster.url().equals(current.cluster().url())
                ? current.slots
                : Map.of();
        Network usable = narrow(
                site -> Math.min(roster.slots(site), roster.freeSlots(site) + own.getOrDefault(site, 0)),
                "has a registered worker with a free slot"
                        + (roster.strangers().isEmpty()
                                ? ""
                                : "; the workers on " + roster.strangers() + " are at no site's address or host"));
        return new Offer(usable, peers, roster::objection);
    }

    /** A site that needs routes. One that is listed with an address but lies outside the network needs none. */
    private Optional<String> peer(String field, String site) {
        if (network.node(site).isEmpty() && cluster.address(site).isEmpty()) {
            throw new BadInputException("cluster " + cluster + ": " + field + " " + site + " is no site's id");
        }
        return network.node(site).map(Node::id);
    }

    private Network narrow(ToIntFunction<String> slots, String need) {
        Network narrowed = network.withNodes(node -> {
            int most = node.isSite() ? slots.applyAsInt(node.id()) : UNLIMITED;
            return most < node.slots().orElse(UNLIMITED) ? node.withSlots(most) : node;
        });
        if (network.sites().stream().allMatch(site -> slots.applyAsInt(site.id()) == 0)) {
            throw new NoPlacementException("in cluster " + cluster + ", no site " + need);
        }
        return narrowed;
    }
}
