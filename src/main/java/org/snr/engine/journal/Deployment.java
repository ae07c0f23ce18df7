package org.snr.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.snr.engine.host.DaemonProcess;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;
import org.snr.engine.spec.SiteHost;
import org.snr.json.JsonValues;

/** An engine and a job on one set of sites. It is complete: it can be stopped or restored alone. */
public final class Deployment {
    @JsonProperty("id")
    public String id;

    @JsonProperty("name")
    public String name;

    @JsonProperty("masterSite")
    public String masterSite;

    @JsonProperty("slots")
    public Map<String, Integer> slots;

    @JsonProperty("addresses")
    public Map<String, String> addresses = new TreeMap<>();
    /** The names that an external cluster knows the sites by. */
    @JsonProperty("hostNames")
    public Map<String, String> hostNames = new TreeMap<>();
    /** The settings that SNR worked out from the placement. */
    @JsonProperty("tuned")
    public Map<String, String> tuned = Map.of();

    @JsonProperty("daemons")
    public List<Daemon> daemons = new ArrayList<>();

    /** Whether its ports ask for keys. Null for an external cluster, and in format 1, whose clusters are open. */
    @JsonProperty("closed")
    public Boolean closed;
    /** The digest of the job's jar. Null without a job, and in format 1. */
    @JsonProperty("jarDigest")
    public String jarDigest;
    /** The digest of the operator's own certificates, if there are any. */
    @JsonProperty("keysDigest")
    public String keysDigest;
    /** The address and port of each worker outside the master's site. Null where the daemons have no keepers. */
    @JsonProperty("witnesses")
    public List<String> witnesses;

    /** The site of each copy of each operator. Null unless the job runs by its graph. */
    @JsonProperty("pins")
    public Map<String, String> pins;

    @JsonProperty("clusterName")
    private String clusterName;

    @JsonProperty("clusterJson")
    private JsonNode clusterJson;

    @JsonProperty("jobOptions")
    private Map<String, List<String>> jobOptions;

    private Cluster cluster;

    /** What the notice asks for, as yet without addresses and daemons. */
    public static Deployment of(Notice notice) {
        Deployment made = new Deployment();
        made.id = UUID.randomUUID().toString().substring(0, 8);
        made.name = notice.name;
        made.clusterName = notice.cluster.name();
        made.clusterJson = notice.cluster.toJson();
        made.jobOptions = notice.job.toOptions();
        made.masterSite = notice.placement.master();
        made.slots = new LinkedHashMap<>(notice.placement.slots());
        made.pins = notice.pins().map(TreeMap::new).orElse(null);
        return made;
    }

    /** Whether the two ask for the same. Changed routes alone are no reason to restart a job. */
    public boolean asksSameAs(Deployment other) {
        return slots.equals(other.slots)
                && addresses.equals(other.addresses)
                && (cluster() instanceof Cluster.External || masterSite.equals(other.masterSite))
                && cluster().equals(other.cluster())
                && Objects.equals(closed, other.closed)
                && Objects.equals(pins, other.pins)
                && Objects.equals(keysDigest, other.keysDigest)
                && runsSameAs(other);
    }

    /** Whether the two have the same job, down to the contents of its jar. */
    public boolean runsSameAs(Deployment other) {
        return job().equals(other.job()) && Objects.equals(jarDigest, other.jarDigest);
    }

    public boolean isClosed() {
        return Boolean.TRUE.equals(closed);
    }

    /** Whether SNR started its daemons with keepers, which start them again. */
    public boolean hasKeepers() {
        return witnesses != null;
    }

    /** What a port binds that asks for no key: loopback, unless the cluster is open. */
    public String unguardedAddress(Daemon daemon) {
        return isClosed() ? "127.0.0.1" : host(daemon).bindAddress;
    }

    /** Whether this has the other's job and settings, under one and the same master process. */
    public boolean canKeepJobOf(Deployment other) {
        return runsSameAs(other)
                && Objects.equals(pins, other.pins)
                && stateDir().equals(other.stateDir())
                && cluster().wanSettings() == other.cluster().wanSettings()
                && cluster().settings().equals(other.cluster().settings())
                && (cluster() instanceof Cluster.External ? other.isAt(masterUrl()) : other.daemons.contains(master()));
    }

    /** Whether this is on the external cluster at that URL. */
    public boolean isAt(String url) {
        return cluster() instanceof Cluster.External && URI.create(url).equals(URI.create(masterUrl()));
    }

    public boolean hasWorkersOf(Deployment other) {
        return slots.equals(other.slots) && serversNotIn(other).isEmpty();
    }

    public synchronized Cluster cluster() {
        if (cluster == null) {
            cluster = Cluster.parse(clusterName, clusterJson);
        }
        return cluster;
    }

    public Job job() {
        return Job.parse(jobOptions);
    }

    public boolean hasJob() {
        return job().jar().isPresent();
    }

    public SiteHost host(Daemon daemon) {
        return cluster().host(daemon.site, daemon.address);
    }

    public DaemonProcess process(Daemon daemon, Hosts hosts) {
        return new DaemonProcess(hosts, host(daemon), daemon.id, daemon.folder());
    }

    /** Whether the engine is given the job together with a launcher, which runs a script and pins operators. */
    public boolean needsLauncher() {
        return pins != null || job().isScript();
    }

    /** The file that the request names, whatever that holds by now. */
    public Path jarAsAsked() {
        return cluster().jar(job().jar().orElseThrow());
    }

    /** Where the jar is kept as it was placed: in the master's folder, or for an external cluster on this machine. */
    public String jarCopy() {
        if (cluster() instanceof Cluster.Started) {
            return master().folder() + "/jobs/" + jarDigest + ".jar";
        }
        String work = cluster().host("", "").workDir;
        return Objects.requireNonNullElse(work, System.getProperty("user.home") + "/.snr") + "/job-" + id + ".jar";
    }

    public int totalSlots() {
        return slots.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** The slots taken on each host, by the name that the master lists it under. */
    public Map<String, Integer> slotsByHost() {
        Map<String, Integer> byHost = new LinkedHashMap<>();
        slots.forEach((site, taken) -> byHost.put(hostNames.getOrDefault(site, addresses.get(site)), taken));
        return byHost;
    }

    /** The tuned settings under the cluster's. */
    public Map<String, String> clusterSettings() {
        Map<String, String> all = new TreeMap<>(tuned);
        all.putAll(cluster().settings());
        return all;
    }

    /** The tuned settings under the cluster's, and those under the request's. */
    public Map<String, String> settings() {
        Map<String, String> all = clusterSettings();
        all.putAll(job().settings());
        return all;
    }

    /** Where this placement's job keeps savepoints and checkpoints. */
    public Optional<String> stateDir() {
        String own = name.matches("[\\w-]+")
                ? name
                : name.replaceAll("[^\\w-]+", "_") + "." + Integer.toHexString(name.hashCode());
        return cluster().stateDir().map(folder -> folder.replaceFirst("/$", "") + "/" + own);
    }

    public List<Daemon> daemons(Role role) {
        return daemons.stream().filter(daemon -> daemon.role == role).collect(Collectors.toList());
    }

    public Daemon master() {
        return daemons(Role.MASTER).get(0);
    }

    /** The daemons that make up the cluster: all but the job's client. */
    public List<Daemon> servers() {
        return daemons.stream().filter(daemon -> daemon.role != Role.CLIENT).collect(Collectors.toList());
    }

    /** The servers that the other deployment, which may be null, does not have. */
    public List<Daemon> serversNotIn(Deployment other) {
        List<Daemon> own = servers();
        own.removeIf(daemon -> other != null && other.daemons.contains(daemon));
        return own;
    }

    public String masterUrl() {
        return cluster() instanceof Cluster.External
                ? ((Cluster.External) cluster()).url().toString()
                : cluster().kind().exampleUrl().getScheme() + "://" + master().address + ":" + master().port("api");
    }

    /** A record of this daemon alone, to stop it later. */
    public Deployment only(Daemon daemon) {
        Deployment rest = JsonValues.value(JsonValues.tree(this), Deployment.class);
        rest.daemons = List.of(daemon);
        return rest;
    }
}
