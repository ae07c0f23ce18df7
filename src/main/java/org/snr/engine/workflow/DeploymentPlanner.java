package org.snr.engine.workflow;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.snr.engine.driver.Driver;
import org.snr.engine.driver.Wan;
import org.snr.engine.host.DaemonKeys;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.HostFacts;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.ClusterKind;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;
import org.snr.engine.spec.SiteHost;
import org.snr.network.BadInputException;

/** Works out the deployment that a notice asks for: its daemons, their folders and ports, and its settings. */
public final class DeploymentPlanner {
    public final Deployment deployment;
    private final Notice notice;
    private final Cluster cluster;
    private final Driver driver;

    /** Lists the daemons, which have no folder and no ports yet. */
    public DeploymentPlanner(Notice notice) {
        this.notice = notice;
        cluster = notice.cluster;
        driver = Driver.of(cluster);
        deployment = Deployment.of(notice);
        deployment.slots.keySet().forEach(this::locate);
        boolean started = cluster instanceof Cluster.Started;
        deployment.closed = started ? !cluster.security().isOff() : null;
        if (started && cluster.security().hasKeys()) {
            deployment.keysDigest = JobJar.digest(cluster.security().stores());
        }
        if (deployment.hasJob()) {
            deployment.jarDigest = JobJar.digest(deployment);
        }
        for (Role role : new TreeSet<>(driver.ports.keySet())) {
            if (role == Role.CLIENT && deployment.hasJob()) {
                add(role, started ? deployment.masterSite : cluster.client().orElse(""));
            } else if (role != Role.CLIENT && started) {
                (role == Role.WORKER ? notice.placement.workers() : List.of(deployment.masterSite))
                        .forEach(site -> add(role, site));
            }
        }
    }

    /** Refuses what the cluster could not do, as far as that needs no host and no network. */
    public static void check(Cluster cluster, Job job, Deployment current) {
        if (current != null && current.cluster().kind() != cluster.kind()) {
            throw new BadInputException(
                    "this placement runs on " + current.cluster().kind() + ", and cluster " + cluster
                            + " is of the kind " + cluster.kind() + "; remove the placement first");
        }
        if (cluster.kind() == ClusterKind.WEBHOOK) {
            return;
        }
        job.jar().ifPresent(cluster::jar);
        job.libraries().forEach(cluster::jar);
        if (job.isScript()
                && !(cluster instanceof Cluster.Started && Driver.of(cluster).hasLauncher())) {
            throw new BadInputException(
                    "an SQL script runs only on a Flink cluster that SNR starts, unlike " + cluster);
        }
        cluster.security().keys();
        cluster.security().authorization();
        if (current != null
                && current.hasJob()
                && job.resume().isPresent()
                && !job.resume().equals(current.job().resume())) {
            throw new BadInputException(
                    "this placement's job has state of its own, which a change takes along; to start it from "
                            + job.resume().get() + ", remove the placement first");
        }
        for (Map<String, String> settings : List.of(cluster.settings(), job.settings())) {
            for (String key : settings.keySet()) {
                if (key.matches(Driver.of(cluster).placedSettings)) {
                    throw new BadInputException("the setting " + key
                            + " follows from the placement and the cluster's ports, and cannot be given");
                }
            }
        }
        Driver.of(cluster).check(cluster, job);
    }

    private String locate(String site) {
        String address = notice.addressBySite.get(site);
        if (address == null || !address.matches(Cluster.IPV4)) {
            throw new BadInputException("site " + site + " has no IPv4 address; give it in cluster " + cluster
                    + " as sites." + site + ".address");
        }
        deployment.addresses.put(site, address);
        return address;
    }

    private void add(Role role, String site) {
        Daemon daemon = new Daemon();
        String label = notice.name.replaceAll("[^A-Za-z0-9]+", "_");
        daemon.id = label.substring(0, Math.min(label.length(), 32)) + "-" + deployment.id + "-" + role
                + deployment.daemons.size();
        daemon.role = role;
        daemon.site = site;
        daemon.address = site.isEmpty() ? "127.0.0.1" : locate(site);
        daemon.slots = role == Role.WORKER ? deployment.slots.get(site) : 0;
        deployment.daemons.add(daemon);
        if (deployment.host(daemon).home == null) {
            throw new BadInputException("cluster " + cluster + " names no home for site " + site);
        }
    }

    /** Checks the hosts, settles the settings, folders and ports, and returns the engine's release. It starts nothing. */
    String prepare(Hosts hosts, Deployment earlier, List<Deployment> notStopped)
            throws EngineException, InterruptedException {
        Map<String, SiteHost> sites = new TreeMap<>();
        deployment.daemons.forEach(daemon -> sites.put(daemon.site, deployment.host(daemon)));
        Map<String, HostFacts> facts = new ConcurrentHashMap<>();
        hosts.each(sites.values(), host -> facts.put(host.site, HostFacts.read(hosts, host, driver.mainJar)));
        String release = facts.containsKey(deployment.masterSite)
                ? facts.get(deployment.masterSite).release()
                : "";
        tune(release);
        inherit(earlier);
        // A lost master that returns would take any listener on its witnesses' ports for one of them.
        notStopped.stream()
                .filter(lost -> lost.hasKeepers() && lost.daemons.get(0).role == Role.MASTER)
                .flatMap(lost -> lost.witnesses.stream().map(witness -> witness.split(" ")))
                .forEach(witness -> sites.values().stream()
                        .filter(host -> host.address.equals(witness[0]))
                        .forEach(host -> facts.get(host.site).reserve(Integer.parseInt(witness[1]))));
        settle(hosts, facts);
        if (cluster instanceof Cluster.External) {
            RegisteredWorkers workers = RegisteredWorkers.require(deployment, hosts);
            deployment.slots.keySet().forEach(site -> deployment.hostNames.put(site, workers.host(site)));
        }
        return release.replaceFirst("\\.jar$", "");
    }

    /** Every file, command and request of a first deployment. No host is asked. */
    public List<String> preview() {
        tune("");
        List<String> lines = new ArrayList<>();
        try (Hosts unused = new Hosts()) {
            Map<String, HostFacts> facts = new HashMap<>();
            deployment.daemons.forEach(daemon -> facts.put(daemon.site, new HostFacts(deployment.host(daemon))));
            settle(unused, facts);
            driver.warning(deployment).ifPresent(warning -> lines.add("# " + warning));
            lines.addAll(firewall());
            for (Daemon daemon : deployment.daemons) {
                lines.add("# The " + daemon.role + " at " + deployment.host(daemon));
                if (deployment.isClosed() && daemon.role == Role.MASTER) {
                    lines.add("# First the cluster's keys are put in " + daemon.folder() + "/" + DaemonKeys.FOLDER
                            + ", and copied from there to the other daemons' folders.");
                }
                lines.addAll(deployment
                        .process(daemon, unused)
                        .preview(driver.launch(
                                deployment, daemon, deployment.job().resume().orElse(null))));
            }
        } catch (EngineException e) {
            throw new BadInputException(e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the preview was interrupted", e);
        }
        if (deployment.hasJob()) {
            lines.addAll(driver.previewSubmission(deployment));
        }
        return lines;
    }

    private List<String> firewall() {
        if (cluster instanceof Cluster.External) {
            return List.of();
        }
        Map<String, List<String>> ports = new LinkedHashMap<>();
        deployment.daemons.forEach(
                daemon -> ports.computeIfAbsent(daemon.site + " (" + daemon.address + ")", site -> new ArrayList<>())
                        .addAll(driver.portsToAllow(deployment, daemon)));
        List<String> lines =
                new ArrayList<>(List.of("# The TCP ports that a firewall must allow between these sites:"));
        ports.forEach((site, allowed) -> lines.add("#   " + site + ": " + String.join(", ", allowed)));
        lines.add(
                "# Where one is taken, as when a change starts a daemon beside the old one, its ports are 1000 higher.");
        return lines;
    }

    /** Decides the settings that SNR gives this release of the engine. */
    public void tune(String release) {
        Wan wan = new Wan(notice);
        deployment.tuned = new TreeMap<>();
        driver.arrange(deployment, deployment.tuned);
        if (cluster.wanSettings()) {
            driver.tuneJob(wan, deployment.tuned);
            if (cluster instanceof Cluster.Started) {
                driver.tuneDaemons(deployment, wan, release, deployment.tuned);
            }
        }
    }

    /** Takes over each of the earlier deployment's daemons that would be started just as it was. */
    public void inherit(Deployment earlier) {
        // In the order of roles, so a worker's digest sees whether its master was kept.
        for (int i = 0; i < deployment.daemons.size(); i++) {
            Daemon daemon = deployment.daemons.get(i);
            SiteHost host = deployment.host(daemon);
            // Journals hold these digests: another spelling of the same inputs would restart every daemon.
            List<Object> inputs = Arrays.asList(
                    cluster.kind(),
                    daemon.role,
                    daemon.slots,
                    Arrays.asList(deployment.closed, deployment.keysDigest),
                    Arrays.asList(
                            host.site,
                            host.address,
                            host.bindAddress,
                            host.name,
                            host.home,
                            host.workDir,
                            host.javaHome),
                    cluster.settings(),
                    cluster.toJson().get("ports"),
                    daemon.role == Role.WORKER ? deployment.master().id : null,
                    driver.restartsOn(deployment, daemon.role));
            daemon.digest = UUID.nameUUIDFromBytes(inputs.toString().getBytes(StandardCharsets.UTF_8))
                    .toString();
            for (Daemon old : earlier == null ? List.<Daemon>of() : earlier.servers()) {
                if (old.digest.equals(daemon.digest)) {
                    deployment.daemons.set(i, old);
                }
            }
        }
    }

    /** Gives each new daemon its folder and its ports. */
    private void settle(Hosts hosts, Map<String, HostFacts> facts) throws EngineException, InterruptedException {
        hosts.each(facts.keySet(), site -> {
            HostFacts host = facts.get(site);
            for (Daemon daemon : deployment.daemons) {
                if (daemon.site.equals(site) && daemon.workDir == null) {
                    daemon.workDir = host.workDir();
                    daemon.ports = host.takePorts(
                            daemon.id, driver.ports.get(daemon.role), cluster.fixedPorts(), daemon.slots);
                }
            }
        });
        deployment.witnesses = cluster instanceof Cluster.Started ? Fence.witnesses(deployment) : null;
    }
}
