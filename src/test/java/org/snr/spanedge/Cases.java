package org.snr.spanedge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.snr.job.DataSource;
import org.snr.job.Group;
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

/** Networks and stream graphs for tests, by hand or at random. */
public final class Cases {
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final List<Link> links = new ArrayList<>();

    /** Labels are such as {@code tier=hub}. */
    public Cases site(String id, int slots, String... labels) {
        Map<String, String> map = new HashMap<>();
        for (String label : labels) {
            map.put(label.split("=")[0], label.split("=")[1]);
        }
        nodes.put(id, Node.site(id).withSlots(slots).withLabels(map));
        return this;
    }

    /** Both ways, in place of any earlier link between the two. */
    public Cases join(String one, String other, double delayMs) {
        links.removeIf(link -> List.of(one + ">" + other, other + ">" + one).contains(link.id()));
        return link(one, other, delayMs, 100, 0.1).link(other, one, delayMs, 100, 0.1);
    }

    Cases link(String from, String to, double delayMs, double bandwidthMbps, double costPerGb) {
        links.add(Link.of(from + ">" + to, from, to)
                .with(Criterion.DELAY, Value.of(delayMs, Origin.FILE))
                .with(Criterion.BANDWIDTH, Value.of(bandwidthMbps, Origin.FILE))
                .with(Criterion.COST, Value.of(costPerGb, Origin.FILE)));
        return this;
    }

    private void randomLink(Random random, String from, String to) {
        link(from, to, 1 + 50 * random.nextDouble(), 10 + random.nextInt(1000), 0.01 + random.nextDouble() / 5);
    }

    public Network network() {
        return Network.of("wan", nodes.values(), links);
    }

    /** Such as {@code options("strategy", "closest")}. */
    public static ScheduleOptions options(String... keysAndValues) {
        Map<String, List<String>> options = new HashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            options.put(keysAndValues[i], List.of(keysAndValues[i + 1]));
        }
        return new ScheduleOptions(options);
    }

    /** Hubs h0.. and spokes s0.., with sources t0.., and each one-way link there with the given chance. */
    static Network smallNetwork(Random random, int types, double density) {
        Cases cases = new Cases();
        for (int hub = 2 + random.nextInt(3); hub > 0; hub--) {
            cases.site("h" + hub, 1 + random.nextInt(4), "tier=hub", "region=" + (random.nextInt(3) > 0 ? "eu" : "us"));
        }
        for (int spoke = types + random.nextInt(3); spoke > 0; spoke--) {
            cases.site("s" + spoke, 9, "tier=spoke", "sources=t" + spoke % types + " t" + random.nextInt(types));
        }
        for (String from : cases.nodes.keySet()) {
            for (String to : cases.nodes.keySet()) {
                if (!from.equals(to) && random.nextDouble() < density) {
                    cases.randomLink(random, from, to);
                }
            }
        }
        return cases.network();
    }

    /** A ring of hubs with chords. Each spoke has three sources, and joins two earlier sites. */
    static Network largeNetwork(Random random, int hubs, int hubSlots, int spokes, int types) {
        Cases cases = new Cases();
        List<String> ids = new ArrayList<>();
        for (int site = 0; site < hubs + spokes; site++) {
            String id = (site < hubs ? "h" : "s") + site;
            if (site < hubs) {
                cases.site(id, hubSlots, "tier=hub");
            } else {
                cases.site(
                        id,
                        types,
                        "sources=t" + site % types + ",t" + random.nextInt(types) + ",t" + random.nextInt(types));
            }
            random.ints(0, Math.max(1, site))
                    .distinct()
                    .limit(Math.min(2, site))
                    .forEach(other -> {
                        cases.randomLink(random, id, ids.get(other));
                        cases.randomLink(random, ids.get(other), id);
                    });
            ids.add(id);
        }
        return cases.network();
    }

    /**
     * One operator for each group: local ones l0.., each on its own source, and global ones g0.., each with a few inputs.
     *
     * @param tangled adds feedback, groups of two slots, residency rules and streams without a rate
     */
    static StreamGraph graph(Random random, int locals, int globals, boolean tangled) {
        Map<String, Operator> operators = new LinkedHashMap<>();
        List<Stream> streams = new ArrayList<>();
        for (int local = 0; local < locals; local++) {
            operators.put(
                    "l" + local,
                    new Operator("l" + local)
                            .withGroup(new Group("l" + local, true, 1, LabelRule.ANYWHERE))
                            .withSources(List.of(new DataSource("t" + local, 20, List.of(), LabelRule.ANYWHERE))));
            streams.add(new Stream("l" + local, "g" + random.nextInt(globals), 0.1 + random.nextDouble()));
        }
        for (int global = 0; global < globals; global++) {
            String name = "g" + global;
            List<String> earlier = new ArrayList<>(operators.keySet());
            int slots = tangled ? 1 + random.nextInt(2) : 1;
            List<String> within = tangled && random.nextInt(5) == 0 ? List.of("region=eu") : List.of();
            operators.put(
                    name, new Operator(name).withGroup(new Group(name, false, slots, new LabelRule("within", within))));
            for (int input = 1 + random.nextInt(2); input > 0; input--) {
                String from = earlier.get(random.nextInt(earlier.size()));
                double rate = (0.1 + random.nextDouble()) * (from.startsWith("g") && !tangled ? 50 : 2);
                Stream stream = new Stream(from, name, tangled && random.nextInt(8) == 0 ? Double.NaN : rate);
                streams.removeIf(other -> other.toString().equals(stream.toString()));
                streams.add(stream);
            }
            if (tangled && random.nextInt(3) == 0) {
                streams.add(new Stream(name, earlier.get(random.nextInt(earlier.size())), random.nextDouble() + 0.1));
            }
        }
        return new StreamGraph("random", operators.values(), streams, List.of());
    }
}
