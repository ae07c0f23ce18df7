package org.snr.network;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;

/** Connected random networks with the sizes and ranges of the paper's Table 4. A seed always gives the same one. */
public enum RandomNetwork {
    SMALL(20, 35, 1, 25),
    MEDIUM(30, 65, 26, 75),
    LARGE(50, 140, 76, 125);

    private final int nodes;
    private final int links;
    private final double leastDelayMs;
    private final double mostDelayMs;

    RandomNetwork(int nodes, int links, double leastDelayMs, double mostDelayMs) {
        this.nodes = nodes;
        this.links = links;
        this.leastDelayMs = leastDelayMs;
        this.mostDelayMs = mostDelayMs;
    }

    public int nodes() {
        return nodes;
    }

    /** A network of so many nodes, with as many links for each node as the paper's. */
    public Network draw(int size, long seed) {
        Random random = new Random(seed);
        List<Node> sites = new ArrayList<>();
        for (int node = 0; node < size; node++) {
            sites.add(Node.site(String.valueOf(node)));
        }
        // Joining in a shuffled order keeps the first nodes, which the default strategy takes, from being central.
        List<Node> order = new ArrayList<>(sites);
        Collections.shuffle(order, random);
        long wanted = Math.min((long) size * links / nodes, (long) size * (size - 1) / 2);
        Set<Set<Node>> joined = new HashSet<>();
        List<Link> both = new ArrayList<>();
        while (joined.size() < wanted) {
            int next = joined.size() + 1;
            Node one = order.get(next < size ? next : random.nextInt(size));
            Node other = order.get(random.nextInt(Math.min(next, size)));
            if (one != other && joined.add(Set.of(one, other))) {
                Link link = Link.of(one + "->" + other, one.id(), other.id())
                        .with(Criterion.DELAY, uniform(random, leastDelayMs, mostDelayMs, 100))
                        .with(Criterion.BANDWIDTH, uniform(random, 7, 14, 10))
                        .with(Criterion.COST, uniform(random, 0.02, 0.25, 1_000));
                both.add(link);
                both.add(link.reversed(other + "->" + one));
            }
        }
        return Network.of(this + "-" + seed, sites, both);
    }

    private static Value uniform(Random random, double least, double most, double steps) {
        return Value.of(Math.round((least + random.nextDouble() * (most - least)) * steps) / steps, Origin.FILE);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
