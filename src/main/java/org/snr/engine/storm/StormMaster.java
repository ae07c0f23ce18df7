package org.snr.engine.storm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.snr.engine.driver.Master;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.Run;
import org.snr.engine.spec.Cluster;
import org.snr.json.JsonValues;

/** Nimbus's Thrift API. The numbers are those of the fields in storm.thrift. */
final class StormMaster extends Master {
    static final String SCHEDULER = "org.snr.storm.SnrScheduler";
    /** The topology setting that the scheduler obeys: the number of workers for each supervisor's host. */
    static final String HOSTS = "snr.hosts";
    /** The topology setting by which a submission is recognised, whatever name its main class gives it. */
    static final String RUN = "snr.run";

    static final int DEFAULT_PORT = 6627;
    private static final String CLUSTER_SUPERVISORS = "1";
    private static final String CLUSTER_TOPOLOGIES = "3";
    private static final String CLUSTER_NIMBUSES = "4";
    private static final String NIMBUS_HOST = "1";
    private static final String NIMBUS_PORT = "2";
    private static final String NIMBUS_TLS_PORT = "6";
    private static final String NIMBUS_IS_LEADER = "4";
    private static final String SUPERVISOR_HOST = "1";
    private static final String SUPERVISOR_SLOTS = "3";
    private static final String SUPERVISOR_USED_SLOTS = "4";
    private static final String TOPOLOGY_ID = "1";
    private static final String TOPOLOGY_NAME = "2";
    private static final String TOPOLOGY_STATUS = "7";
    private static final String TOPOLOGY_SCHEDULER_STATUS = "513";
    private static final String INFO_EXECUTORS = "4";
    private static final String INFO_ERRORS = "6";
    private static final String EXECUTOR_HOST = "3";
    private static final String EXECUTOR_PORT = "4";
    private static final String EXECUTOR_UPTIME = "5";
    private static final String EXECUTOR_STATS = "7";
    private static final int WAIT_SECONDS = 1;
    private static final int REBALANCE_WORKERS = 2;
    private static final int REBALANCE_SETTINGS = 5;

    private Thrift leader;

    StormMaster(Cluster cluster, Deployment deployment, Hosts hosts) {
        super(cluster, deployment, hosts);
    }

    static int port(URI nimbus) {
        return nimbus.getPort() < 0 ? DEFAULT_PORT : nimbus.getPort();
    }

    /** Nimbus lists no port. Two supervisors of one master share a host only while its number of slots changes. */
    static String name(String host, int slots) {
        return host + " (slots: " + slots + ")";
    }

    private JsonNode call(String method, Map<Integer, ?> arguments)
            throws IOException, EngineException, InterruptedException {
        try {
            if (leader == null) {
                leader = findLeader();
            }
            return leader.call(method, arguments);
        } catch (IOException e) {
            leader = null;
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw e;
        }
    }

    /** A standby Nimbus answers too, but has no word of the workers and refuses every change. */
    private Thrift findLeader() throws IOException, EngineException, InterruptedException {
        URI uri = uri();
        Thrift asked = at(uri.getHost(), port(uri));
        JsonNode all = cluster instanceof Cluster.External
                ? asked.call("getClusterInfo", Map.of()).path(CLUSTER_NIMBUSES)
                : JsonValues.object();
        for (JsonNode nimbus : all) {
            if (all.size() > 1 && nimbus.path(NIMBUS_IS_LEADER).asBoolean()) {
                int tlsPort = keys() == null ? 0 : nimbus.path(NIMBUS_TLS_PORT).asInt();
                return at(
                        nimbus.path(NIMBUS_HOST).asText(),
                        tlsPort > 0 ? tlsPort : nimbus.path(NIMBUS_PORT).asInt());
            }
        }
        return asked;
    }

    private Thrift at(String host, int port) throws EngineException, InterruptedException {
        return new Thrift(
                new InetSocketAddress(host, port),
                hosts.patience(Duration.ofSeconds(30)),
                keys(),
                cluster instanceof Cluster.External);
    }

    @Override
    public List<Worker> workers() throws IOException, EngineException, InterruptedException {
        JsonNode summary = call("getClusterInfo", Map.of());
        if (summary.path(CLUSTER_NIMBUSES).findValues(NIMBUS_IS_LEADER).stream().noneMatch(JsonNode::asBoolean)) {
            throw new IOException("no Nimbus leads yet");
        }
        List<Worker> workers = new ArrayList<>();
        for (JsonNode supervisor : summary.path(CLUSTER_SUPERVISORS)) {
            String host = supervisor.path(SUPERVISOR_HOST).asText();
            int slots = supervisor.path(SUPERVISOR_SLOTS).asInt();
            int used = supervisor.path(SUPERVISOR_USED_SLOTS).asInt();
            workers.add(new Worker(name(host, slots), host, slots, slots - used));
        }
        return workers;
    }

    @Override
    public Optional<String> whyNotConfined() throws IOException, EngineException, InterruptedException {
        JsonNode settings = JsonValues.parse(call("getNimbusConf", Map.of()).asText());
        return settings.path("storm.scheduler").asText().equals(SCHEDULER)
                ? Optional.empty()
                : Optional.of("Nimbus cannot keep a topology to some of its supervisors until SNR's Storm jar is in its"
                        + " extlib-daemon folder and storm.scheduler is " + SCHEDULER);
    }

    private JsonNode settings(String topologyId) throws IOException, EngineException, InterruptedException {
        return JsonValues.parse(call("getTopologyConf", Map.of(1, topologyId)).asText());
    }

    /** The summary of the run's topology; null if Nimbus has none. */
    private JsonNode topology(Run run) throws IOException, EngineException, InterruptedException {
        for (JsonNode topology : call("getClusterInfo", Map.of()).path(CLUSTER_TOPOLOGIES)) {
            String id = topology.path(TOPOLOGY_ID).asText();
            if (run.jobId == null && settings(id).path(RUN).asText().equals(run.client.id)) {
                run.jobId = id;
            }
            if (id.equals(run.jobId)) {
                return topology;
            }
        }
        return null;
    }

    @Override
    public Status status(Run run) throws IOException, EngineException, InterruptedException {
        // Asked first: if the client has ended, whatever it submitted is there to be found.
        OptionalInt ended = run.jobId == null
                ? deployment.process(run.client, hosts).state().ended()
                : OptionalInt.empty();
        JsonNode topology = topology(run);
        if (topology == null) {
            if (run.jobId != null) {
                return new Status(Status.State.FAILED, "it was killed");
            }
            return ended.isEmpty()
                    ? new Status(Status.State.STARTING, "its main class has submitted no topology")
                    : new Status(Status.State.FAILED, "its main class ended without submitting a topology");
        }
        String state = topology.path(TOPOLOGY_STATUS).asText();
        JsonNode info = call("getTopologyInfo", Map.of(1, run.jobId));
        WorkerCrashes crashes = new WorkerCrashes(deployment, hosts, run.jobId);
        Optional<Status> crashing = crashes.status(info.path(INFO_ERRORS));
        if (crashing.isPresent()) {
            return crashing.get();
        }
        JsonNode executors = info.path(INFO_EXECUTORS);
        if (!state.matches("(IN)?ACTIVE") || executors.size() == 0) {
            return new Status(
                    Status.State.STARTING,
                    state + " " + topology.path(TOPOLOGY_SCHEDULER_STATUS).asText());
        }
        for (JsonNode executor : executors) {
            String host = executor.path(EXECUTOR_HOST).asText();
            if (!deployment.slotsByHost().containsKey(host)) {
                return new Status(Status.State.STARTING, "an executor is on " + host + ", which was not chosen");
            }
            if (!executor.has(EXECUTOR_STATS)) {
                return new Status(Status.State.STARTING, "the worker on " + host + " has not started");
            }
            if (crashes.isStartingAgain(
                    host,
                    executor.path(EXECUTOR_PORT).asInt(),
                    executor.path(EXECUTOR_UPTIME).asLong())) {
                return new Status(
                        Status.State.STARTING,
                        "Storm's worker process on " + host + " has ended, and is being started again");
            }
        }
        return new Status(Status.State.RUNNING, state);
    }

    @Override
    public boolean canShift(Deployment from) {
        // The scheduler knows hosts, so it could not tell a retiring supervisor from its successor on the same one.
        return from.serversNotIn(deployment).stream().noneMatch(old -> deployment.slots.containsKey(old.site));
    }

    @Override
    public String shift(Run run, Deployment from) throws EngineException, InterruptedException {
        ObjectNode changes = JsonValues.object().put("topology.workers", deployment.totalSlots());
        changes.set(HOSTS, JsonValues.tree(deployment.slotsByHost()));
        await(() -> {
            JsonNode topology = topology(run);
            if (topology == null) {
                throw new EngineException("the topology " + run.jobId + " was killed");
            }
            if (!topology.path(TOPOLOGY_STATUS).asText().matches("(IN)?ACTIVE")) {
                return "the topology is " + topology.path(TOPOLOGY_STATUS).asText();
            }
            if (!changes.get(HOSTS).equals(settings(run.jobId).get(HOSTS))) {

                Map<Integer, ?> options = Map.of(
                        WAIT_SECONDS,
                        pauseSeconds(run),
                        REBALANCE_WORKERS,
                        deployment.totalSlots(),
                        REBALANCE_SETTINGS,
                        changes.toString());
                call("rebalance", Map.of(1, topology.path(TOPOLOGY_NAME).asText(), 2, options));
                return "the topology is not rebalanced";
            }
            Status status = status(run);
            return status.state == Status.State.RUNNING ? null : status.detail;
        });
        return "rebalanced";
    }

    @Override
    public String drain(Run run, Deployment next) throws IOException, EngineException, InterruptedException {
        kill(run, status(run).state != Status.State.FAILED);
        return null;
    }

    /**
     * How long the spouts pause for the tuples in flight: the topology's message time-out, but no more than a third of
     * the step's. Spouts replay what is not acknowledged by then.
     */
    private int pauseSeconds(Run run) throws IOException, EngineException, InterruptedException {
        return (int) Math.min(
                settings(run.jobId).path("topology.message.timeout.secs").asLong(30),
                cluster.timeout().toSeconds() / 3);
    }

    @Override
    public void cancel(Run run) throws EngineException, InterruptedException {
        kill(run, false);
    }

    private void kill(Run run, boolean gently) throws EngineException, InterruptedException {
        deployment.process(run.client, hosts).stop();
        await(() -> {
            JsonNode topology = topology(run);
            if (topology != null && !topology.path(TOPOLOGY_STATUS).asText().equals("KILLED")) {
                Map<Integer, ?> options = Map.of(WAIT_SECONDS, gently ? pauseSeconds(run) : 0);
                call(
                        "killTopologyWithOpts",
                        Map.of(1, topology.path(TOPOLOGY_NAME).asText(), 2, options));
            }
            return topology == null ? null : "the topology is still there";
        });
    }
}
