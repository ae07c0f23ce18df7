package org.snr.spanedge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.snr.job.DataSink;
import org.snr.job.DataSource;
import org.snr.job.Operator;
import org.snr.job.Stream;
import org.snr.job.StreamGraph;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;

/**
 * The bill and the latency of every schedule of a small job, from docs/jobs.md and with none of the scheduler's code. It
 * tries every way to deal an operator's inputs among copies, every site, and every path without a loop. It leaves a
 * partial schedule only when that breaks a rule, or a finished one is already as cheap and as fast.
 */
final class AllSchedules {
    private static final double CLOSE = 1e-9;
    private static final int MOST_STEPS = 50_000;

    /** The job has too many schedules to go through in a few milliseconds. */
    static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Pairs of bill and latency, none beaten in both, the cheapest first. */
    final List<double[]> frontier = new ArrayList<>();

    private final StreamGraph graph;
    private final Network network;
    private final double maxDelayMs;
    private final double highestPrice;
    private final Set<String> reachSinks = new HashSet<>();

    private final Map<String, List<Data>> copies = new HashMap<>();
    private final Map<Object, List<Node>> sitesOf = new HashMap<>();
    private final Map<Object, Double> used = new HashMap<>();
    private int steps;
    private double dollars;
    private double latencyMs;

    /** What is at a site: a source's data, or all that one copy has taken in. */
    private record Data(Node site, double mbps, double ms, Set<DataSource> boundBy) {}

    AllSchedules(StreamGraph graph, Network network, double maxDelayMs) {
        this.graph = graph;
        this.network = network;
        this.maxDelayMs = maxDelayMs;
        highestPrice = network.sites().stream()
                .mapToDouble(site -> Double.parseDouble(site.labels().getOrDefault(Node.SLOT_PRICE, "0")))
                .max()
                .orElseThrow();
        graph.sinks().forEach(sink -> sink.inputs().forEach(stream -> markUpstream(stream.from())));
        place(0);
        frontier.sort(Comparator.comparingDouble(point -> point[0]));
    }

    private void markUpstream(String name) {
        reachSinks.add(name);
        graph.streamsInto(graph.operator(name).orElseThrow()).forEach(stream -> markUpstream(stream.from()));
    }

    Optional<double[]> cheapestWithin(double limitMs) {
        return frontier.stream().filter(point -> point[1] <= limitMs + CLOSE).findFirst();
    }

    Optional<double[]> fastestWithin(double limitMs) {
        return frontier.stream().filter(point -> point[1] <= limitMs + CLOSE).reduce((one, next) -> next);
    }

    private List<Data> outputs(List<Stream> streams) {
        List<Data> outputs = new ArrayList<>();
        for (Stream stream : streams) {
            Operator sender = graph.operator(stream.from()).orElseThrow();
            for (Data copy : copies.get(sender.name())) {
                double mbps = Double.isNaN(stream.rateMbps()) ? sender.rateMbps() : stream.rateMbps();
                outputs.add(new Data(
                        copy.site,
                        Double.isNaN(mbps) ? copy.mbps * sender.outputRatio() : mbps,
                        copy.ms,
                        sender.isExportable() ? Set.of() : copy.boundBy));
            }
        }
        return outputs;
    }

    private void place(int step) {
        int operators = graph.operators().size();
        if (step == operators + graph.sinks().size()) {
            frontier.removeIf(point -> point[0] >= dollars - CLOSE && point[1] >= latencyMs - CLOSE);
            frontier.add(new double[] {dollars, latencyMs});
        } else if (step >= operators) {
            DataSink sink = graph.sinks().get(step - operators);
            Data empty = new Data(network.resolve(sink.site()), 0, 0, Set.of());
            gather(outputs(sink.inputs()), empty, true, all -> place(step + 1));
        } else {
            Operator operator = graph.operators().get(step);
            List<Data> inputs = outputs(graph.streamsInto(operator));
            for (DataSource source : operator.sources()) {
                source.sites()
                        .forEach(site ->
                                inputs.add(new Data(network.resolve(site), source.rateMbps(), 0, Set.of(source))));
            }
            copies.put(operator.name(), new ArrayList<>());
            deal(operator, inputs, () -> place(step + 1));
        }
    }

    /** Gives the first input, and any set of the others, to a new copy at any site. */
    private void deal(Operator operator, List<Data> inputs, Runnable then) {
        if (inputs.isEmpty()) {
            then.run();
            return;
        }
        for (int subset = (1 << inputs.size()) - 1; subset > 0; subset -= 2) {
            List<Data> taken = new ArrayList<>();
            List<Data> rest = new ArrayList<>();
            for (int i = 0; i < inputs.size(); i++) {
                ((subset >> i & 1) == 1 ? taken : rest).add(inputs.get(i));
            }
            Node first = taken.get(0).site;
            boolean allowed = operator.isLocal()
                    ? taken.stream().allMatch(input -> input.site == first)
                            && rest.stream().noneMatch(input -> input.site == first)
                    : operator.isSplittable() || rest.isEmpty();
            for (Node site : !allowed ? List.<Node>of() : operator.isLocal() ? List.of(first) : network.sites()) {
                occupy(operator, site, () -> {
                    gather(taken, new Data(site, 0, 0, Set.of()), reachSinks.contains(operator.name()), copy -> {
                        List<Data> own = copies.get(operator.name());
                        own.add(copy);
                        deal(operator, rest, then);
                        own.remove(own.size() - 1);
                    });
                });
            }
        }
    }

    private void occupy(Operator operator, Node site, Runnable then) {
        List<Node> sites = sitesOf.computeIfAbsent(
                operator.group().map(Object.class::cast).orElse(operator), key -> new ArrayList<>());
        boolean global = operator.group().isPresent() && !operator.isLocal();
        if (sites.contains(site)) {
            then.run();
        } else if (!global || sites.isEmpty() && "hub".equals(site.labels().get("tier"))) {
            double price = Double.parseDouble(site.labels().getOrDefault(Node.SLOT_PRICE, "" + highestPrice));
            sites.add(site);
            use(site, operator.slots(), site.slots().orElse(Integer.MAX_VALUE), operator.slots() * 730 * price, then);
            sites.remove(site);
        }
    }

    /** Takes some of a site's slots or of a link's bandwidth, and pays for it. */
    private void use(Object what, double amount, double capacity, double price, Runnable then) {
        if (++steps > MOST_STEPS) {
            throw new TooLarge();
        }
        double before = used.getOrDefault(what, 0.0);
        double paid = dollars;
        dollars += price;
        if (before + amount <= capacity + CLOSE && !isBeaten()) {
            used.put(what, before + amount);
            then.run();
            used.put(what, before);
        }
        dollars = paid;
    }

    private boolean isBeaten() {
        for (double[] point : frontier) {
            if (point[0] <= dollars + CLOSE && point[1] <= latencyMs + CLOSE) {
                return true;
            }
        }
        return false;
    }

    private void gather(List<Data> inputs, Data sofar, boolean counts, Consumer<Data> then) {
        if (inputs.isEmpty()) {
            then.accept(sofar);
            return;
        }
        Data input = inputs.get(0);
        Set<DataSource> boundBy = new HashSet<>(sofar.boundBy);
        boundBy.addAll(input.boundBy);
        walk(input, new ArrayList<>(List.of(input.site)), 0, sofar.site, ms -> {
            double before = latencyMs;
            latencyMs = counts ? Math.max(latencyMs, input.ms + ms) : latencyMs;
            if (!isBeaten()) {
                Data more = new Data(sofar.site, sofar.mbps + input.mbps, Math.max(sofar.ms, input.ms + ms), boundBy);
                gather(inputs.subList(1, inputs.size()), more, counts, then);
            }
            latencyMs = before;
        });
    }

    private void walk(Data data, List<Node> path, double ms, Node goal, Consumer<Double> arrived) {
        Node here = path.get(path.size() - 1);
        if (ms > maxDelayMs
                || !data.boundBy.stream().allMatch(source -> source.stayWithin().admits(here))) {
            return;
        }
        if (here == goal) {
            arrived.accept(ms);
            return;
        }
        for (Link link : network.linksFrom(here.id())) {
            Node next = network.resolve(link.to());
            if (!path.contains(next) && (next == goal || !network.routesDirectly())) {
                path.add(next);
                double price = data.mbps * 1e6 / 8 * 3600 * 730 / 1e9 * link.costPerGb();
                use(
                        link,
                        data.mbps,
                        link.bandwidthMbps(),
                        price,
                        () -> walk(data, path, ms + link.delayMs(), goal, arrived));
                path.remove(path.size() - 1);
            }
        }
    }
}
