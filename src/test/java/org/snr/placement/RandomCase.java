package org.snr.placement;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.Value;

/** A small network and a request from a seed: zeros, ties, parallel and one-way links, and any constraints. */
final class RandomCase {
    final Network network;
    final Request request;

    private final SplittableRandom random;
    private final StringBuilder options = new StringBuilder();

    RandomCase(long seed) {
        random = new SplittableRandom(seed);
        int size = 3 + random.nextInt(5);
        List<Node> nodes = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            Node node = Node.site("n" + i)
                    .withSite(i < 2 || !sometimes(7))
                    .withLabels(
                            i > 0 && sometimes(12)
                                    ? Map.of()
                                    : Map.of("zone", "z" + random.nextInt(3), "region", sometimes(5) ? "us" : "eu"));
            nodes.add(sometimes(3) ? node : node.withSlots(sometimes(10) ? 0 : 1 + random.nextInt(4)));
        }
        boolean direct = sometimes(6);
        Network plain = Network.of(
                "seed " + seed, nodes, links(size, direct ? size * size * 2 / 3 : size + random.nextInt(size)));
        network = direct ? plain.withDirectRouting() : plain;
        addOptions(size);
        request = Networks.request(options.toString());
    }

    private boolean sometimes(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    private List<Link> links(int size, int count) {
        // Tenths do not add up exactly in binary, which tries the tolerances.
        double unit = sometimes(2) ? 1 : 0.1;
        int range = sometimes(3) ? 3 : 9;
        List<Link> links = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int from = i < size ? i : random.nextInt(size);
            int to = (from + 1 + (i < size && !sometimes(4) ? 0 : random.nextInt(size - 1))) % size;
            Link link = Link.of("l" + links.size(), "n" + from, "n" + to);
            links.add(withValues(link, unit, range, i == 0));
            if (!sometimes(6)) {
                String id = "l" + links.size();
                links.add(
                        sometimes(3)
                                ? withValues(link.reversed(id), unit, range, false)
                                : links.get(links.size() - 1).reversed(id));
            }
        }
        return links;
    }

    private Link withValues(Link bare, double unit, int range, boolean allKnown) {
        Link link = bare;
        for (Criterion criterion : Criterion.values()) {
            double amount = criterion != Criterion.BANDWIDTH
                    ? unit * random.nextInt(range)
                    : sometimes(20) ? 0 : 10 + 10 * random.nextInt(range);
            link = allKnown || !sometimes(30) ? link.with(criterion, Value.of(amount, Origin.FILE)) : link;
        }
        return link;
    }

    private void maybe(int oneIn, String option, Object value) {
        if (sometimes(oneIn)) {
            options.append(" --").append(option).append(' ').append(value);
        }
    }

    private void addOptions(int size) {
        if (sometimes(5)) {
            maybe(1, "slots", 1 + random.nextInt(9));
        } else {
            maybe(1, "workers", 1 + random.nextInt(Math.min(4, size)));
            maybe(10, "slots-per-worker", 2);
        }
        int mask = 1 + random.nextInt(7);
        for (Criterion criterion : Criterion.values()) {
            maybe(1, "weights", criterion + "=" + (mask >> criterion.ordinal() & 1) * (1 + random.nextInt(9)));
        }
        maybe(6, "require", "n0");
        maybe(6, "exclude", "n1");
        maybe(8, "within", "region=eu");
        maybe(6, "spread", "zone=" + (2 + random.nextInt(2)));
        maybe(20, "spread", "region=2");
        maybe(4, "source", withRate(random.nextInt(size), size));
        maybe(12, "source", withRate(random.nextInt(size), size));
        maybe(5, "sink", withRate(random.nextInt(size), size));
        maybe(3, "data-share", random.nextInt(5) / 4.0);
        maybe(4, "max-delay", random.nextInt(14) / (sometimes(2) ? 1.0 : 10.0));
        maybe(6, "min-bandwidth", 10 * random.nextInt(5));
        maybe(3, "delay-criterion", "max");
        // A dense network has too many paths to list.
        maybe(8, "routing", network.routesDirectly() && size < 5 ? "any" : "direct");
    }

    /** A node has the same rate each time that it is named, or none. */
    private static String withRate(int node, int size) {
        return "n" + node + ((node + size) % 4 == 0 ? "" : "=" + (1 + node * node * 7));
    }
}
