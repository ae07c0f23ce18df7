package org.snr.spanedge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.snr.api.ScheduleJson;
import org.snr.job.DataSink;
import org.snr.job.DataSource;
import org.snr.job.Operator;
import org.snr.job.Stream;
import org.snr.job.StreamGraph;
import org.snr.json.Json;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.Request;
import org.snr.placement.Routing;
import org.snr.spanedge.result.Schedule;

/** Checks a schedule's JSON against the job, the network and the options, by docs/jobs.md and with no shared code. */
public final class ScheduleVerifier {
    private final StreamGraph graph;
    private final Network network;
    private final Request request;
    private final JsonNode json;
    private final Map<String, List<String>> copies = new HashMap<>();
    private final List<JsonNode> flows = new ArrayList<>();
    private final List<String> order;
    private final Map<String, Double> loads = new HashMap<>();

    // By copy, named as in "total/0".
    private final Map<String, Double> intake = new HashMap<>();
    private final Map<String, Double> arrivalMs = new HashMap<>();
    private final Map<String, Set<DataSource>> boundBy = new HashMap<>();
    private final Map<String, Set<DataSource>> madeFrom = new HashMap<>();

    private double transfer;
    private double latencyMs;
    private int crossings;

    private ScheduleVerifier(StreamGraph graph, Network network, Request request, JsonNode json) {
        this.graph = graph;
        this.network = network;
        this.request = request;
        this.json = json;
        order = graph.operators().stream().map(Operator::name).collect(Collectors.toList());
        json.get("operators").forEach(each -> copies.put(each.get("name").asText(), texts(each.get("copies"))));
        json.get("flows").forEach(flows::add);
    }

    /** Gives the schedule back. */
    public static Schedule check(Schedule plan, Network network, ScheduleOptions options) {
        check(plan.graph(), network, options, ScheduleJson.write(plan));
        return plan;
    }

    public static void check(StreamGraph graph, Network network, ScheduleOptions options, JsonNode json) {
        ScheduleVerifier verifier = new ScheduleVerifier(graph, network, options.request(), json);
        double compute = verifier.checkSites(options);
        verifier.checkEveryStreamFlows();
        verifier.flows.forEach(verifier::follow);
        verifier.checkFigures(compute);
        require(!(verifier.latencyMs > options.maxLatencyMs() + 1e-9), "the latency keeps its limit");
    }

    private static List<String> texts(JsonNode array) {
        List<String> texts = new ArrayList<>();
        array.forEach(text -> texts.add(text.asText()));
        return texts;
    }

    private static void require(boolean holds, Object what) {
        if (!holds) {
            throw new AssertionError("it is not so that " + what);
        }
    }

    private static void same(JsonNode stated, double expected, String what) {
        double value = Json.amount(stated);
        require(
                Double.isNaN(expected) ? Double.isNaN(value) : Math.abs(value - expected) <= 1e-9 * (1 + expected),
                what + " " + value + " is " + expected);
    }

    private Node node(String id) {
        return network.node(id).orElseThrow();
    }

    /** Gives the bill for the slots. */
    private double checkSites(ScheduleOptions options) {
        Map<Object, Set<String>> sitesOf = new HashMap<>();
        Map<String, Long> taken = new HashMap<>();
        for (Operator operator : graph.operators()) {
            List<String> own = copies.get(operator.name());
            require(operator.isLocal() || operator.isSplittable() || own.size() == 1, operator + " runs whole");
            Object owner = operator.group().map(Object.class::cast).orElse(operator);
            for (String site : own) {
                require(node(site).isSite() && request.admits(node(site)), site + " may host " + operator);
                require(!request.excluded().contains(site), site + " is not excluded");
                if (sitesOf.computeIfAbsent(owner, key -> new HashSet<>()).add(site)) {
                    taken.merge(site, (long) operator.slots(), Long::sum);
                }
                operator.group().ifPresent(group -> {
                    boolean hub = options.hubs().isEmpty()
                            ? "hub".equals(node(site).labels().get("tier"))
                            : options.hubs().contains(site);
                    require(group.mayRunAt(node(site)), group + " may run at " + site);
                    require(group.isLocal() || hub && sitesOf.get(owner).size() == 1, group + " is at one hub");
                });
            }
        }
        double highest = network.sites().stream()
                .filter(site -> site.labels().containsKey(Node.SLOT_PRICE))
                .mapToDouble(site -> Double.parseDouble(site.labels().get(Node.SLOT_PRICE)))
                .max()
                .orElse(Double.NaN);
        double dollars = 0 * highest;
        for (Map.Entry<String, Long> slots : taken.entrySet()) {
            Node site = node(slots.getKey());
            require(slots.getValue() <= site.slots().orElse(Integer.MAX_VALUE), site + " has the slots");
            dollars += slots.getValue()
                    * 730
                    * Double.parseDouble(site.labels().getOrDefault(Node.SLOT_PRICE, "" + highest));
        }
        return dollars;
    }

    /** Each copy of a sender, and each site of a source, sends each of its streams once, and nothing else flows. */
    private void checkEveryStreamFlows() {
        List<String> expected = new ArrayList<>();
        for (Operator operator : graph.operators()) {
            for (DataSource source : operator.sources()) {
                for (Node site : network.sites()) {
                    boolean has = source.sites().isEmpty()
                            ? List.of(site.labels().getOrDefault("sources", "").split("[ ,]+"))
                                    .contains(source.type())
                            : source.sites().contains(site.id());
                    if (has
                            && request.admits(site)
                            && !request.excluded().contains(site.id())
                            && (!operator.isLocal() || operator.group().get().mayRunAt(site))) {
                        expected.add(source.type() + "@" + site + " > " + operator.name());
                    }
                }
            }
        }
        List<Stream> streams = new ArrayList<>(graph.streams());
        graph.sinks().forEach(sink -> streams.addAll(sink.inputs()));
        for (Stream stream : streams) {
            boolean toEvery = !operator(stream.from()).isLocal()
                    && graph.streams().contains(stream)
                    && operator(stream.to()).isLocal();
            for (int copy = 0; copy < copies.get(stream.from()).size(); copy++) {
                for (int times = toEvery ? copies.get(stream.to()).size() : 1; times > 0; times--) {
                    expected.add(stream.from() + "/" + copy + " > " + stream.to());
                }
            }
        }
        List<String> stated = flows.stream()
                .map(flow -> sender(flow) + " > " + receiver(flow))
                .sorted()
                .collect(Collectors.toList());
        expected.sort(null);
        assertThat(stated).isEqualTo(expected);
    }

    private Operator operator(String name) {
        return graph.operator(name).orElseThrow();
    }

    private static String sender(JsonNode flow) {
        return flow.has("source")
                ? flow.get("source").asText() + "@" + flow.get("fromSite").asText()
                : flow.get("from").asText() + "/" + flow.get("fromCopy");
    }

    private static String receiver(JsonNode flow) {
        return flow.get(flow.has("sink") ? "sink" : "to").asText();
    }

    private void follow(JsonNode flow) {
        String from = sender(flow);
        String to = receiver(flow) + "/" + flow.path("toCopy");
        String fromSite = flow.get("fromSite").asText();
        String toSite = flow.get("toSite").asText();
        DataSink sink = graph.sinks().stream()
                .filter(each -> each.name().equals(flow.path("sink").asText()))
                .findAny()
                .orElse(null);
        require(
                toSite.equals(
                        sink != null
                                ? sink.site()
                                : copies.get(receiver(flow))
                                        .get(flow.get("toCopy").asInt())),
                flow + " arrives where its receiver is");
        double rate;
        Set<DataSource> bound;
        boolean feedback = false;
        if (flow.has("source")) {
            DataSource source = operator(receiver(flow)).sources().stream()
                    .filter(each -> each.type().equals(flow.get("source").asText()))
                    .findAny()
                    .orElseThrow();
            rate = source.rateMbps();
            bound = Set.of(source);
            madeFrom.put(from, bound);
            arrivalMs.put(from, 0.0);
            require(!operator(receiver(flow)).isLocal() || fromSite.equals(toSite), flow + " is read locally");
        } else {
            Operator sender = operator(flow.get("from").asText());
            require(
                    fromSite.equals(
                            copies.get(sender.name()).get(flow.get("fromCopy").asInt())),
                    flow + " starts right");
            rate = (sink != null ? sink.inputs() : graph.streamsInto(operator(receiver(flow))))
                    .stream()
                            .filter(stream -> stream.from().equals(sender.name()))
                            .findAny()
                            .orElseThrow()
                            .rateMbps();
            rate = Double.isNaN(rate) ? sender.rateMbps() : rate;
            rate = Double.isNaN(rate) ? sender.outputRatio() * intake.getOrDefault(from, 0.0) : rate;
            bound = sender.isExportable() ? Set.of() : boundBy.getOrDefault(from, Set.of());
            feedback = sink == null && order.indexOf(sender.name()) >= order.indexOf(receiver(flow));
        }
        same(flow.get("rateMbps"), rate, "the rate of " + from);
        intake.merge(to, feedback ? 0 : rate, Double::sum);
        boundBy.computeIfAbsent(to, key -> new HashSet<>()).addAll(bound);
        Set<DataSource> lineage = Set.copyOf(madeFrom.getOrDefault(from, Set.of()));
        madeFrom.computeIfAbsent(to, key -> new HashSet<>()).addAll(lineage);
        double ms = travel(flow, rate, bound, lineage);
        if (!feedback && arrivalMs.containsKey(from)) {
            double arrival = arrivalMs.merge(to, arrivalMs.get(from) + ms, Math::max);
            latencyMs = sink != null || graph.sinks().isEmpty() ? Math.max(latencyMs, arrival) : latencyMs;
        }
    }

    /** Walks the flow's route, and gives its delay. */
    private double travel(JsonNode flow, double rate, Set<DataSource> bound, Set<DataSource> lineage) {
        List<String> path = new ArrayList<>(List.of(flow.get("fromSite").asText()));
        double ms = 0;
        JsonNode route = flow.get("route");
        for (String id : route.isNull()
                ? List.<String>of()
                : texts(json.get("routes").get(route.asInt()).get("links"))) {
            Link link = network.link(id).orElseThrow();
            require(link.from().equals(path.get(path.size() - 1)) && !path.contains(link.to()), id + " leads on");
            require(!(link.bandwidthMbps() < request.floorMbps()), id + " is wide enough");
            path.add(link.to());
            ms += link.delayMs();
            transfer += rate / 8 / 1000 * 3600 * 730 * link.costPerGb();
            loads.merge(id, Double.isNaN(rate) ? 0 : rate, Double::sum);
        }
        require(path.get(path.size() - 1).equals(flow.get("toSite").asText()), path + " ends where it should");
        require(path.size() <= 2 || request.routingOn(network) == Routing.ANY, path + " is direct");
        require(!(ms > request.ceilingMs()), path + " keeps --max-delay");
        boolean crosses = false;
        for (int hop = 0; hop < path.size(); hop++) {
            Node here = node(path.get(hop));
            require(request.admits(here), path + " keeps --within");
            require(bound.stream().allMatch(source -> source.stayWithin().admits(here)), path + " keeps stayWithin");
            for (DataSource source : hop == 0 ? Set.<DataSource>of() : lineage) {
                crosses |= source.stayWithin().admits(node(path.get(hop - 1)))
                        && !source.stayWithin().admits(here);
            }
        }
        crossings += crosses ? 1 : 0;
        return ms;
    }

    private void checkFigures(double compute) {
        Set<String> overfilled = new HashSet<>(loads.keySet());
        overfilled.removeIf(
                link -> !(loads.get(link) > network.link(link).orElseThrow().bandwidthMbps() + 1e-9));
        require(overfilled.isEmpty() || graph.isGrouped(), overfilled + " have the bandwidth");
        require(json.get("overloadedLinks").size() == overfilled.size(), overfilled + " are the overloaded links");
        require(json.get("crossings").size() == crossings, "there are " + crossings + " crossings");
        same(json.get("transferDollarsPerMonth"), transfer, "the transfer");
        same(json.get("computeDollarsPerMonth"), compute, "the compute");
        same(json.get("dollarsPerMonth"), transfer + (Double.isNaN(compute) ? 0 : compute), "the bill");
        same(json.get("latencyMs"), latencyMs, "the latency");
    }
}
