package org.snr.engine.workflow;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.engine.driver.Driver;
import org.snr.engine.driver.Master;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Deployment;
import org.snr.engine.spec.Cluster;

/** The workers of an external cluster, by site. */
public final class RegisteredWorkers {
    private final Cluster.External cluster;
    private final Map<String, List<Master.Worker>> bySite = new LinkedHashMap<>();
    private final Set<String> atNoSite = new TreeSet<>();
    private final Optional<String> whyNotConfined;

    public RegisteredWorkers(Cluster.External cluster, Hosts hosts, Map<String, String> addresses)
            throws EngineException, InterruptedException {
        this.cluster = cluster;
        Master master = Driver.of(cluster).master(cluster, null, hosts);
        try {
            for (Master.Worker worker : master.workers()) {
                siteOf(cluster, worker.host, addresses)
                        .ifPresentOrElse(
                                site -> bySite.computeIfAbsent(site, none -> new ArrayList<>())
                                        .add(worker),
                                () -> atNoSite.add(worker.host));
            }
            whyNotConfined = master.whyNotConfined();
        } catch (IOException e) {
            throw new EngineException(
                    "the master of cluster " + cluster + " does not answer at " + cluster.url() + ": " + e.getMessage(),
                    e);
        }
    }

    /** Checks that an external cluster has the deployment's workers, and would keep a job on them. */
    static RegisteredWorkers require(Deployment deployment, Hosts hosts) throws EngineException, InterruptedException {
        RegisteredWorkers workers =
                new RegisteredWorkers((Cluster.External) deployment.cluster(), hosts, deployment.addresses);
        for (String site : deployment.slots.keySet()) {
            if (!workers.bySite.containsKey(site)) {
                throw new EngineException(
                        workers.cluster.host(site, deployment.addresses.get(site)) + ": no worker is registered");
            }
        }
        Optional<String> objection = workers.objection(deployment.slots.keySet());
        if (objection.isPresent()) {
            throw new EngineException(objection.get());
        }
        return workers;
    }

    /** Refuses a job that would not spread over the slots that are booked for it. */
    static void requireSpread(Deployment deployment, Hosts hosts)
            throws IOException, EngineException, InterruptedException {
        Master master = Driver.masterOf(deployment, hosts);
        Optional<String> objection = master.whyNotSpread(master.workers());
        if (objection.isPresent()) {
            throw new EngineException(objection.get());
        }
    }

    /** The site that the operator gave this host name, or else the one at an address that it resolves to. */
    public static Optional<String> siteOf(Cluster cluster, String host, Map<String, String> addresses) {
        Optional<String> named = addresses.keySet().stream()
                .filter(site -> cluster.host(site, addresses.get(site)).name.equalsIgnoreCase(host))
                .findFirst();
        try {
            Set<String> resolved = named.isPresent()
                    ? Set.of()
                    : Stream.of(InetAddress.getAllByName(host))
                            .map(InetAddress::getHostAddress)
                            .collect(Collectors.toSet());
            return named.or(() -> addresses.keySet().stream()
                    .filter(site -> resolved.contains(addresses.get(site)))
                    .findFirst());
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    public Set<String> atNoSite() {
        return atNoSite;
    }

    /** The slots that a job could have at the site, if those that it holds there now are freed. */
    public int freeSlots(String site, int held) {
        List<Master.Worker> workers = bySite.getOrDefault(site, List.of());
        return Math.min(
                workers.stream().mapToInt(worker -> worker.slots).sum(),
                workers.stream().mapToInt(worker -> worker.freeSlots).sum() + held);
    }

    /** The name that the site's workers registered under. */
    String host(String site) {
        return bySite.get(site).get(0).host;
    }

    /** Why a job would not stay on the chosen sites, and what to do; empty if it would. */
    public Optional<String> objection(Collection<String> chosen) {
        Set<String> others = new TreeSet<>(atNoSite);
        bySite.keySet().stream().filter(site -> !chosen.contains(site)).forEach(site -> others.add(host(site)));
        return whyNotConfined
                .filter(reason -> !others.isEmpty())
                .map(reason -> "cluster " + cluster + " also has workers on " + String.join(", ", others)
                        + ", where the job could run: " + reason + ". Place on all "
                        + (chosen.size() + others.size())
                        + " hosts, stop those workers, or name a cluster that SNR starts itself");
    }
}
