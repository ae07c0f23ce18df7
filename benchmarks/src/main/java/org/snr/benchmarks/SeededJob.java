package org.snr.benchmarks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import org.snr.job.DataSink;
import org.snr.job.DataSource;
import org.snr.job.LabelRule;
import org.snr.job.Operator;
import org.snr.job.Stream;
import org.snr.job.StreamGraph;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.Value;

/** A random job on a given network. Sources yield 1 to 200 Mbit/s, and operators keep 5% to 120% of what they take. */
final class SeededJob {
    /** Each kind adds to the tree what its name says. */
    enum Kind {
        /** No slot has a price or a limit. */
        TREE,
        /** Slots have prices, and half of the operators may be split. */
        SPLIT,
        /** Three in ten of the inner operators also read a stream that is already read, and there are three sinks. */
        DIAMONDS,
        /** Slots have prices, a site has one to three of them, and a link has a twentieth of its bandwidth. */
        TIGHT
    }

    final Network network;
    final StreamGraph graph;

    private final Random random;

    SeededJob(Kind kind, int size, Network base, long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        network = kind == Kind.SPLIT || kind == Kind.TIGHT ? priced(base, kind == Kind.TIGHT) : base;
        List<Operator> operators = new ArrayList<>();
        List<Stream> streams = new ArrayList<>();
        List<String> unread = new ArrayList<>();
        int readers = Math.max(2, size / 3);
        for (int number = 0; number < size; number++) {
            String name = "op" + number;
            Operator operator = new Operator(name)
                    .withOutput(Double.NaN, between(0.05, 1.2))
                    .withSplittable(kind == Kind.SPLIT && random.nextBoolean());
            if (number < readers) {
                DataSource source =
                        new DataSource("in" + number, between(1, 200), List.of(anySite()), LabelRule.ANYWHERE);
                operator = operator.withSources(List.of(source));
            } else {
                // Joins are spread so that one stream is left at the end.
                boolean joins = random.nextInt(size - number) < unread.size() - 1;
                List<String> inputs = new ArrayList<>();
                for (int input = joins ? 2 : 1; input > 0; input--) {
                    inputs.add(unread.remove(random.nextInt(unread.size())));
                }
                String again = "op" + random.nextInt(number);
                if (kind == Kind.DIAMONDS && random.nextInt(10) < 3 && !inputs.contains(again)) {
                    inputs.add(again);
                }
                inputs.forEach(input -> streams.add(new Stream(input, name, Double.NaN)));
            }
            operators.add(operator);
            unread.add(name);
        }
        List<DataSink> sinks = new ArrayList<>();
        for (int sink = 0; sink < (kind == Kind.DIAMONDS ? 3 : 1); sink++) {
            String from = sink == 0 ? unread.get(0) : "op" + (readers + random.nextInt(size - readers));
            sinks.add(new DataSink("out" + sink, anySite(), List.of(new Stream(from, "out" + sink, Double.NaN))));
        }
        graph = new StreamGraph(kind + "-" + seed, operators, streams, sinks);
    }

    private double between(double least, double most) {
        return least * Math.pow(most / least, random.nextDouble());
    }

    private String anySite() {
        return network.nodes().get(random.nextInt(network.nodes().size())).id();
    }

    private Network priced(Network base, boolean tight) {
        Network priced = base.withNodes(node -> {
            Map<String, String> labels = new HashMap<>(node.labels());
            labels.put(Node.SLOT_PRICE, "" + between(0.02, 0.1));
            return tight ? node.withLabels(labels).withSlots(1 + random.nextInt(3)) : node.withLabels(labels);
        });
        return tight ? widened(priced, 0.05) : priced;
    }

    static Network widened(Network network, double factor) {
        List<Link> links = new ArrayList<>(network.links());
        links.replaceAll(link -> link.with(Criterion.BANDWIDTH, Value.of(link.bandwidthMbps() * factor, Origin.FILE)));
        return network.withLinks(links);
    }

    /** Sites on a plane 100 ms wide, with a direct link for every pair that costs 1 to 15 cents a GB. */
    static Network mesh(int size, long seed) {
        Random random = new Random(seed);
        double[] x = random.doubles(size, 0, 100).toArray();
        double[] y = random.doubles(size, 0, 100).toArray();
        Value[] bandwidths = random.ints(100, 1000, 5000)
                .mapToObj(mbps -> Value.of(mbps, Origin.FILE))
                .toArray(Value[]::new);
        Value[] prices = random.ints(100, 1, 16)
                .mapToObj(cents -> Value.of(cents / 100.0, Origin.FILE))
                .toArray(Value[]::new);
        List<Node> nodes = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        for (int from = 0; from < size; from++) {
            nodes.add(Node.site("s" + from));
        }
        for (int from = 0; from < size; from++) {
            for (int to = 0; to < size; to++) {
                double ms = 1 + Math.hypot(x[from] - x[to], y[from] - y[to]) * (1 + 0.3 * random.nextDouble());
                if (from != to) {
                    links.add(Link.of(
                                    from + ">" + to,
                                    nodes.get(from).id(),
                                    nodes.get(to).id())
                            .with(Criterion.DELAY, Value.of(ms, Origin.FILE))
                            .with(Criterion.BANDWIDTH, bandwidths[random.nextInt(bandwidths.length)])
                            .with(Criterion.COST, prices[random.nextInt(prices.length)]));
                }
            }
        }
        return Network.of("mesh", nodes, links, true);
    }
}
