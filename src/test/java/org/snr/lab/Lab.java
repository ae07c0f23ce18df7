package org.snr.lab;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * A WAN in Mininet under a real ONOS, for tests. Nodes are named by their ids in the topology.
 *
 * <p>The system property {@code snr.oar} names the app to install. {@code snr.onos} names an ONOS installation to use
 * in place of the embedded one, and {@code snr.onos.java} the Java that it runs on.
 */
public final class Lab implements AutoCloseable {
    private static final String ONOS = System.getProperty("snr.onos");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Path logs;
    private final Session session;
    private final JsonNode description;
    private final Map<String, JsonNode> nodes = new LinkedHashMap<>();

    private Lab(String name, Path topology, List<String> options) {
        logs = Path.of("target", "lab", name).toAbsolutePath();
        List<String> command =
                new ArrayList<>(List.of("mininet/lab", topology.toString(), "--serve", "--logs", logs.toString()));
        command.addAll(options);
        if (ONOS != null) {
            command.addAll(List.of("--onos", ONOS, "--java-home", System.getProperty("snr.onos.java", javaHome())));
        }
        session = new Session(command, logs.resolve("lab.log"));
        description = session.ask("describe", Map.of());
        description.get("nodes").forEach(node -> nodes.put(node.get("id").asText(), node));
    }

    /**
     * Returns once the app answers, and ONOS has every link and host and their configuration.
     *
     * @param name the folder under target/lab for the logs
     * @param options those of {@code mininet/lab}, such as {@code --subnets} or {@code --management}
     */
    public static Lab start(String name, Path topology, String... options) {
        List<String> all = new ArrayList<>(List.of(options));
        all.addAll(List.of("--app", oar()));
        return new Lab(name, topology, all);
    }

    /** Like {@link #start}, with no app installed. */
    public static Lab startBare(String name, Path topology, String... options) {
        return new Lab(name, topology, List.of(options));
    }

    /** The JDK on which the lab's controller and engines run. The tests' own is too new for them. */
    public static String javaHome() {
        try (BufferedReader said = new ProcessBuilder("mininet/java-home")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start()
                .inputReader()) {
            return Objects.requireNonNull(said.readLine(), "the lab has no JDK");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits on a condition with the patience that a loaded machine needs, and without adding much to the load. */
    public static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .atMost(Duration.ofMinutes(2));
    }

    /** The folder that holds karaf.log and the switches' logs. */
    public Path logs() {
        return logs;
    }

    /** Every site's host, in the topology's order. */
    public List<Host> hosts() {
        return nodes.keySet().stream()
                .filter(id -> node(id).hasNonNull("host"))
                .map(this::host)
                .collect(Collectors.toList());
    }

    public Host host(String site) {
        return new Host(session, site, node(site).get("host"));
    }

    /** With {@code --gateways}: the host that has the site's gateway address. */
    public Host gateway(String site) {
        return new Host(session, site, node(site).get("gateway"));
    }

    /** Every node's id, in the topology's order. */
    public List<String> nodes() {
        return List.copyOf(nodes.keySet());
    }

    /** ONOS's id for the node's switch. */
    public String device(String node) {
        return node(node).get("device").asText();
    }

    /** Where ovs-ofctl and ovs-vsctl reach the node's switch. The bridge has the shell's name. */
    public Shell onSwitch(String node) {
        return new Shell(session, node(node).get("switch").asText());
    }

    /** The network namespace of the controller. */
    public Shell besideController() {
        return new Shell(session, null);
    }

    /** Where switches reach the controller, and with {@code --management} hosts too. */
    public String controllerIp() {
        return description.get("controller_ip").asText();
    }

    /** Each directed link: its key in ONOS's configuration, source, target, and emulated delay_ms and bandwidth_mbps. */
    public JsonNode links() {
        return description.get("links");
    }

    /** Runs a line on Karaf's console, over SSH. */
    public Outcome console(String line) {
        return console(Duration.ofMinutes(2), line);
    }

    public Outcome console(Duration limit, String line) {
        return new Outcome(session.ask("console", Map.of("command", line, "seconds", limit.toSeconds())));
    }

    /** The address of a path below /onos, such as snr/placements. */
    public URI uri(String path) {
        return URI.create("http://127.0.0.1:" + webPort() + "/onos/" + path);
    }

    public int webPort() {
        return description.get("web_port").asInt();
    }

    /** The password of both users: onos, the administrator, and guest, who may only view. */
    public String password() {
        return description.get("password").asText();
    }

    /** A request below /onos as the administrator. The body is JSON, or null; headers come as name, value. */
    public Outcome rest(String method, String path, String body, String... headers) {
        return restAs(description.get("user").asText() + ":" + password(), method, path, body, headers);
    }

    /** The login is user:password, or null. */
    public Outcome restAs(String login, String method, String path, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri(path))
                .timeout(Duration.ofMinutes(2))
                .method(
                        method,
                        body == null ? HttpRequest.BodyPublishers.noBody() : HttpRequest.BodyPublishers.ofString(body));
        if (body != null) {
            request.header("Content-Type", "application/json");
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        if (login != null) {
            request.header(
                    "Authorization",
                    "Basic " + Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8)));
        }
        HttpResponse<String> response = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Outcome(response);
    }

    public JsonNode get(String path) {
        return rest("GET", path, null).json();
    }

    /** Sets a part of the network configuration, such as apps/org.snr/clusters, to maps, lists or a JSON tree. */
    public Outcome configure(String path, Object value) {
        return rest(
                "POST",
                "v1/network/configuration/" + path,
                Session.JSON.valueToTree(value).toString());
    }

    /** Installs the app as {@code onos-app install!} does, after removing an earlier one, and waits until it answers. */
    public void install() {
        session.ask("install", Map.of("archive", oar()));
    }

    /** Switches ONOS's reactive forwarding on or off: fwd itself on a stock ONOS, and otherwise the lab's stand-in. */
    public void forwarding(boolean on) {
        String app = ONOS == null ? "org.snr.lab.fwd" : "org.onosproject.fwd";
        rest(on ? "POST" : "DELETE", "v1/applications/" + app + "/active", null).succeeded();
        await("the rule that sends IPv4 to the controller")
                .until(() -> nodes().stream()
                        .allMatch(
                                node -> flows(node).stream().anyMatch(rule -> rule.contains("priority=5,ip ")) == on));
    }

    /** Returns a port of the controller's 127.0.0.1 that leads to this port of the test's own. */
    public int reach(int port) {
        return session.ask("reach", Map.of("port", port)).asInt();
    }

    /** Takes the ports at both ends of every link between two nodes up or down. */
    public void link(String one, String other, boolean up) {
        session.ask("link", Map.of("source", one, "target", other, "state", up ? "up" : "down"));
    }

    /** Drops packets silently, in one direction. */
    public void loss(String source, String target, double percent) {
        session.ask("loss", Map.of("source", source, "target", target, "percent", percent));
    }

    /** Changes the real delay in one direction, and not ONOS's configuration. */
    public void delay(String source, String target, double ms) {
        session.ask("delay", Map.of("source", source, "target", target, "ms", ms));
    }

    /** The action is stop, start or restart, which lose the rules, or pause or resume. */
    public void changeSwitch(String node, String action) {
        session.ask("switch", Map.of("node", node, "action", action));
    }

    /** Plugs a site's host into a new port of a node's switch, and waits until ONOS has seen it there. */
    public void move(String site, String node) {
        session.ask("move", Map.of("site", site, "node", node));
    }

    /** Ends ONOS with SIGKILL. */
    public void killController() {
        session.ask("controller", Map.of("action", "kill"));
    }

    /** Starts a killed ONOS on the state that it left, and waits for it and the app, but not for the switches. */
    public void startController() {
        session.ask("controller", Map.of("action", "start"));
    }

    /** Waits until ONOS knows every link and host again, after faults have been undone. */
    public void settle() {
        session.ask("settle", Map.of());
    }

    /** The rules in the switch itself, as ovs-ofctl prints them. */
    public List<String> flows(String node) {
        return List.of(Session.JSON.convertValue(session.ask("flows", Map.of("node", node)), String[].class));
    }

    /** The bytes that the switches sent from node to node while the action ran, under keys such as {@code [a, b]}. */
    public Map<List<String>, Long> bytesDuring(Runnable action) {
        JsonNode before = session.ask("counters", Map.of());
        action.run();
        JsonNode after = session.ask("counters", Map.of());
        Map<List<String>, Long> sent = new LinkedHashMap<>();
        for (JsonNode link : links()) {
            String key = link.get("key").asText();
            sent.merge(
                    List.of(link.get("source").asText(), link.get("target").asText()),
                    after.get(key).get("bytes").asLong()
                            - before.get(key).get("bytes").asLong(),
                    Long::sum);
        }
        return sent;
    }

    /** Ends the lab, and every process in it. */
    @Override
    public void close() {
        session.close();
    }

    private JsonNode node(String id) {
        return Objects.requireNonNull(nodes.get(id), () -> "the topology has no node " + id);
    }

    private static String oar() {
        return Objects.requireNonNull(System.getProperty("snr.oar"), "snr.oar is not set: run mvn verify -Plab");
    }
}
