package org.snr.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.server.TServer;
import org.apache.storm.thrift.server.TSimpleServer;
import org.apache.storm.thrift.transport.TServerSocket;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.thrift.transport.layered.TFramedTransport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snr.engine.driver.Driver;
import org.snr.engine.driver.Master;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.Run;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;
import org.snr.engine.workflow.DeploymentPlanner;

/** Masters that are running already, in states that are slow to bring about on the real engines. */
class RunningClustersTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final Hosts hosts = new Hosts();
    private final List<Runnable> stops = new ArrayList<>();
    /** The JSON for each path. Any other is refused. */
    private final Map<String, String> answers = new ConcurrentHashMap<>();

    @TempDir
    private Path folder;

    @AfterEach
    void stop() {
        stops.forEach(Runnable::run);
        hosts.close();
    }

    private String serveHttp() throws IOException {
        HttpServer server = HttpServer.create(ANY_PORT, 0);
        server.createContext("/", exchange -> {
            String request = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            String path = exchange.getRequestURI().getPath();
            if (path.endsWith("/run")) {
                String id = Fixtures.json("%s", request).get("jobId").asText();
                answers.put("/jobs/overview", "{'jobs': [{'jid': '" + id + "', 'state': 'RUNNING'}]}");
            }
            byte[] body = answers.getOrDefault(path, "{}").replace('\'', '"').getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(answers.containsKey(path) ? 200 : 500, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        stops.add(() -> server.stop(0));
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Returns the port of a Nimbus that answers each method, with its arguments, as the function does. */
    private int serveNimbus(BiFunction<String, Object[], Object> calls) throws TTransportException {
        Nimbus.Iface nimbus = (Nimbus.Iface) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Nimbus.Iface.class},
                (proxy, method, arguments) -> calls.apply(method.getName(), arguments));
        TServerSocket socket = new TServerSocket(ANY_PORT);
        TServer server = new TSimpleServer(new TServer.Args(socket)
                .transportFactory(new TFramedTransport.Factory())
                .processor(new Nimbus.Processor<>(nimbus)));
        Thread.ofPlatform().daemon().start(server::serve);
        stops.add(server::stop);
        return socket.getServerSocket().getLocalPort();
    }

    private Notice placing(String kind, String url) throws IOException {
        Files.writeString(folder.resolve("etl.jar"), "a jar");
        return Fixtures.notice(
                Notice.Event.PLACED,
                1,
                Fixtures.cluster(
                        "{'kind': '%s', 'url': '%s', 'home': '/e', 'jobs': '%s', 'workDir': '%3$s'}",
                        kind, url, folder),
                Job.parse(Map.of(Job.JOB, List.of("etl.jar"))),
                Fixtures.placement(20, 100, "a", "b"),
                Map.of("a", "127.0.0.2", "b", "127.0.0.3"));
    }

    private Master master(Notice notice) {
        Cluster cluster = notice.cluster;
        return Driver.of(cluster).master(cluster, null, hosts);
    }

    @Test
    void aFlinkThatWouldPackTheTasksIsRefusedAndOneThatCannotDeleteTheJarIsNot() throws Exception {
        Notice notice = placing("flink", serveHttp());
        String worker = "{'path': 'pekko://flink@127.0.0.%d:6122/user', 'slotsNumber': 2, 'freeSlots': 2}";
        answers.putAll(Map.of(
                "/taskmanagers", "{'taskmanagers': [" + worker.formatted(2) + ", " + worker.formatted(3) + "]}",
                "/jobs/overview", "{'jobs': []}",
                "/jobmanager/config", "[]",
                "/jars/upload", "{'filename': '/upload/1.jar'}",
                "/jars/1.jar/run", "{}"));
        assertThatThrownBy(() -> Orchestrator.tell(notice, new Fixtures.Memory()))
                .hasMessageContaining("Flink would fill one task manager before the next");

        answers.put("/jobmanager/config", "[{'key': 'taskmanager.load-balance.mode', 'value': 'SLOTS'}]");
        Fixtures.Memory journal = new Fixtures.Memory();
        Orchestrator.tell(notice, journal);

        assertThat(Orchestrator.inspect(journal.read()).orElseThrow().lines()).endsWith("Job state: RUNNING");
    }

    @Test
    void aSparkWorkerWithoutMemoryForAnExecutorHasNoFreeSlot() throws Exception {
        String worker = "{'state': 'ALIVE', 'cores': 4, 'coresfree': 3, 'memoryfree': %d}";
        answers.put(
                "/json/",
                "{'status': 'ALIVE', 'workers': [" + worker.formatted(1023) + ", " + worker.formatted(1024) + "]}");

        assertThat(master(placing("spark", serveHttp())).workers())
                .map(each -> each.freeSlots)
                .containsExactly(0, 3);
    }

    @Test
    void aStandbyNimbusIsPassedOverForTheLeader() throws Exception {
        List<NimbusSummary> both = new CopyOnWriteArrayList<>();
        List<SupervisorSummary> supervisors = List.of(new SupervisorSummary("known-to-the-leader", 9, 4, 0, "id"));
        int leader = serveNimbus((method, arguments) -> new ClusterSummary(supervisors, List.of(), both));
        int standby = serveNimbus((method, arguments) -> new ClusterSummary(List.of(), List.of(), both));
        both.add(new NimbusSummary("127.0.0.1", standby, 9, false, "2.8.3"));
        both.add(new NimbusSummary("127.0.0.1", leader, 9, true, "2.8.3"));

        assertThat(master(placing("storm", "thrift://127.0.0.1:" + standby)).workers())
                .map(worker -> worker.host)
                .containsExactly("known-to-the-leader");
    }

    @Test
    void aTopologyWithLongWindowsIsKilledWithinTheStepsTime() throws Exception {
        List<Integer> waits = new CopyOnWriteArrayList<>();
        int port = serveNimbus((method, arguments) -> switch (method) {
            case "getClusterInfo" ->
                new ClusterSummary(
                        List.of(),
                        waits.isEmpty()
                                ? List.of(new TopologySummary("etl-1", "etl", 2, 2, 2, 9, "ACTIVE"))
                                : List.of(),
                        List.of());
            case "getTopologyInfo" -> new TopologyInfo("etl-1", "etl", 9, List.of(), "ACTIVE", Map.of());
            case "getTopologyConf" -> "{\"topology.message.timeout.secs\": 3600}";
            default -> waits.add(((KillOptions) arguments[1]).get_wait_secs());
        });
        Deployment deployment = new DeploymentPlanner(placing("storm", "thrift://127.0.0.1:" + port)).deployment;
        Run run = new Run();
        run.jobId = "etl-1";
        run.client = deployment.daemons(Daemon.Role.CLIENT).getFirst();
        run.client.workDir = folder.toString();

        Driver.masterOf(deployment, hosts).drain(run, deployment);

        assertThat(waits).containsExactly(60);
    }
}
