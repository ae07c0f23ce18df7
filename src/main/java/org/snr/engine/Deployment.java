package org.snr.engine;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.snr.engine.Daemon.Role;
import org.snr.network.BadInputException;

/** An engine and a job on one set of sites. Part of the journal, and complete: it can be stopped or restored alone. */
final class Deployment {
    String id;
    String name;
    String masterSite;
    Map<String, Integer> slots;
    Map<String, String> addresses = new TreeMap<>();
    /** The names that a running cluster knows the sites by. */
    Map<String, String> hostNames = new TreeMap<>();
    /** The settings that SNR worked out from the placement. */
    Map<String, String> tuned = Map.of();

    List<Daemon> daemons = new ArrayList<>();

    private String clusterName;
    private JsonNode clusterJson;
    private Map<String, List<String>> jobOptions;
    private transient Cluster cluster;

    /** What the notice asks for; its daemons have no folder and no ports yet. */
    static Deployment of(Notice notice) {
        Deployment made = new Deployment();
        Cluster cluster = notice.cluster();
        made.id = UUID.randomUUID().toString().substring(0, 8);
        made.name = notice.name();
        made.clusterName = cluster.name();
        made.clusterJson = cluster.toJson();
        made.jobOptions = notice.job().toOptions();
        made.masterSite = notice.placement().master();
        made.slots = new LinkedHashMap<>(notice.placement().slots());
        for (String site : made.slots.keySet()) {
            made.locate(site, notice);
        }
        for (Role role : Role.values()) {
            if (!made.driver().ports().containsKey(role)) {
                continue;
            }
            if (role == Role.CLIENT) {
                if (made.hasJob()) {
                    made.add(role, cluster.isRunning() ? cluster.client().orElse("") : made.masterSite, notice);
                }
            } else if (!cluster.isRunning()) {
                (role == Role.WORKER ? notice.placement().workers() : List.of(made.masterSite))
                        .forEach(site -> made.add(role, site, notice));
            }
        }
        return made;
    }

    private String locate(String site, Notice notice) {
        String address = notice.addressBySite().get(site);
        if (address == null || !address.matches(Cluster.IPV4)) {
            throw new BadInputException("site " + site + " has no IPv4 address; give it in cluster " + clusterName
                    + " as sites." + site + ".address");
        }
        addresses.put(site, address);
        return address;
    }

    private void add(Role role, String site, Notice notice) {
        Daemon daemon = new Daemon();
        String label = name.replaceAll("[^A-Za-z0-9]+", "_");
        daemon.id = label.substring(0, Math.min(label.length(), 32)) + "-" + id + "-" + role + daemons.size();
        daemon.role = role;
        daemon.site = site;
        daemon.address = site.isEmpty() ? "127.0.0.1" : locate(site, notice);
        daemon.slots = role == Role.WORKER ? slots.get(site) : 0;
        daemons.add(daemon);
        if (site(daemon).home == null) {
            throw new BadInputException("cluster " + clusterName + " names no home for site " + site);
        }
    }

    /** Takes over each of the earlier deployment's daemons that would be started just as it was. */
    void inherit(Deployment earlier) {
        // In the order of roles, so a worker's digest sees whether its master was kept.
        for (int i = 0; i < daemons.size(); i++) {
            Daemon daemon = daemons.get(i);
            Site site = site(daemon);
            List<Object> inputs = Arrays.asList(
                    cluster().kind(),
                    daemon.role,
                    daemon.slots,
                    Arrays.asList(site.id, site.address, site.host, site.home, site.workDir, site.javaHome),
                    cluster().settings(),
                    clusterJson.get("ports"),
                    daemon.role == Role.WORKER ? master().id : null,
                    driver().restartsOn(this, daemon.role));
            daemon.digest = UUID.nameUUIDFromBytes(inputs.toString().getBytes(StandardCharsets.UTF_8))
                    .toString();
            for (Daemon old : earlier == null ? List.<Daemon>of() : earlier.servers()) {
                if (old.digest.equals(daemon.digest)) {
                    daemons.set(i, old);
                }
            }
        }
    }

    /** Whether the two ask for the same. Changed routes alone are no reason to restart a job. */
    boolean asksSameAs(Deployment other) {
        return slots.equals(other.slots)
                && addresses.equals(other.addresses)
                && (cluster().isRunning() || masterSite.equals(other.masterSite))
                && cluster().equals(other.cluster())
                && job().equals(other.job());
    }

    /** Whether this has the other's job and settings, under one and the same master process. */
    boolean canKeepJobOf(Deployment other) {
        return job().equals(other.job())
                && cluster().settings().equals(other.cluster().settings())
                && (cluster().isRunning()
                        ? cluster().url().equals(other.cluster().url())
                        : other.daemons.contains(master()));
    }

    boolean hasWorkersOf(Deployment other) {
        return slots.equals(other.slots) && serversNotIn(other).isEmpty();
    }

    synchronized Cluster cluster() {
        if (cluster == null) {
            cluster = Cluster.parse(clusterName, clusterJson);
        }
        return cluster;
    }

    Driver driver() {
        return Driver.of(cluster());
    }

    Job job() {
        return Job.parse(jobOptions);
    }

    boolean hasJob() {
        return job().jar().isPresent();
    }

    Site site(Daemon daemon) {
        return cluster().site(daemon.site, daemon.address);
    }

    int totalSlots() {
        return slots.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** The slots taken on each host, by the name that the master lists it under. */
    Map<String, Integer> slotsByHost() {
        Map<String, Integer> byHost = new LinkedHashMap<>();
        slots.forEach((site, taken) -> byHost.put(hostNames.getOrDefault(site, addresses.get(site)), taken));
        return byHost;
    }

    /** Decides the settings that SNR gives the engine. */
    void tune(Wan wan, String release) {
        tuned = new TreeMap<>(driver().arrange(this));
        if (cluster().wanSettings()) {
            tuned.putAll(driver().tune(this, wan, release));
        }
    }

    /** The tuned settings under the cluster's. */
    Map<String, String> clusterSettings() {
        Map<String, String> all = new TreeMap<>(tuned);
        all.putAll(cluster().settings());
        return all;
    }

    /** The tuned settings under the cluster's, and those under the request's. */
    Map<String, String> settings() {
        Map<String, String> all = clusterSettings();
        all.putAll(job().settings());
        return all;
    }

    /** Where this placement's job keeps savepoints and checkpoints. */
    Optional<String> stateDir() {
        String own = name.matches("[\\w-]+")
                ? name
                : name.replaceAll("[^\\w-]+", "_") + "." + Integer.toHexString(name.hashCode());
        return cluster().stateDir().map(folder -> folder.replaceFirst("/$", "") + "/" + own);
    }

    List<Daemon> daemons(Role role) {
        return daemons.stream().filter(daemon -> daemon.role == role).collect(Collectors.toList());
    }

    Daemon master() {
        return daemons(Role.MASTER).get(0);
    }

    /** The daemons that make up the cluster: all but the job's client. */
    List<Daemon> servers() {
        return daemons.stream().filter(daemon -> daemon.role != Role.CLIENT).collect(Collectors.toList());
    }

    /** The servers that the other deployment, which may be null, does not have. */
    List<Daemon> serversNotIn(Deployment other) {
        List<Daemon> own = servers();
        own.removeIf(daemon -> other != null && other.daemons.contains(daemon));
        return own;
    }

    String masterUrl() {
        if (cluster().isRunning()) {
            return cluster().url().toString();
        }
        return (cluster().kind() == Cluster.Kind.STORM ? "thrift://" : "http://") + master().address + ":"
                + master().port("api");
    }

    /** A record of this daemon alone, to stop it later. */
    Deployment only(Daemon daemon) {
        Deployment rest = Ledger.JSON.convertValue(Ledger.JSON.valueToTree(this), Deployment.class);
        rest.daemons = List.of(daemon);
        return rest;
    }
}
