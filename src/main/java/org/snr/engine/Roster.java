package org.snr.engine;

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

/** The workers of a running cluster, by site. */
final class Roster {
    private final Cluster cluster;
    private final Map<String, List<Master.Worker>> bySite = new LinkedHashMap<>();
    private final Set<String> strangers = new TreeSet<>();
    private final Optional<String> whyNotConfined;

    Roster(Cluster cluster, Master master, Map<String, String> addresses) throws EngineException, InterruptedException {
        this.cluster = cluster;
        try {
            for (Master.Worker worker : master.workers()) {
                siteOf(cluster, worker.host, addresses)
                        .ifPresentOrElse(
                                site -> bySite.computeIfAbsent(site, none -> new ArrayList<>())
                                        .add(worker),
                                () -> strangers.add(worker.host));
            }
            whyNotConfined = master.whyNotConfined();
        } catch (IOException e) {
            throw new EngineException(
                    "the master of cluster " + cluster + " does not answer at " + cluster.url() + ": " + e.getMessage(),
                    e);
        }
    }

    /** The site that the operator gave this host name, or else the one at an address that it resolves to. */
    static Optional<String> siteOf(Cluster cluster, String host, Map<String, String> addresses) {
        Optional<String> named = addresses.keySet().stream()
                .filter(site -> cluster.site(site, addresses.get(site)).host.equalsIgnoreCase(host))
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

    Set<String> sites() {
        return bySite.keySet();
    }

    Set<String> strangers() {
        return strangers;
    }

    int freeSlots(String site) {
        return bySite.getOrDefault(site, List.of()).stream()
                .mapToInt(worker -> worker.freeSlots)
                .sum();
    }

    int slots(String site) {
        return bySite.getOrDefault(site, List.of()).stream()
                .mapToInt(worker -> worker.slots)
                .sum();
    }

    /** The name that the site's workers registered under. */
    String host(String site) {
        return bySite.get(site).get(0).host;
    }

    /** Why a job would not stay on the chosen sites, and what to do; empty if it would. */
    Optional<String> objection(Collection<String> chosen) {
        Set<String> others = new TreeSet<>(strangers);
        sites().stream().filter(site -> !chosen.contains(site)).forEach(site -> others.add(host(site)));
        return whyNotConfined
                .filter(reason -> !others.isEmpty())
                .map(reason -> "cluster " + cluster + " also has workers on " + String.join(", ", others)
                        + ", where the job could run: " + reason + ". Place on all "
                        + (chosen.size() + others.size())
                        + " hosts, stop those workers, or name a cluster that SNR starts itself");
    }
}
