package org.snr.placement;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.placement.planner.Planner;

/** Networks and requests written in a line or two. */
public final class Networks {
    private Networks() {}

    /** Figure 5 of the paper. */
    public static Network paper() {
        List<Node> nodes = new ArrayList<>();
        for (int id = 1; id <= 6; id++) {
            nodes.add(Node.site(Integer.toString(id)));
        }
        Network links = of(
                "1-2 13.2 9 0.31",
                "1-3 15.91 8 0.25",
                "1-6 14.8 8 0.29",
                "2-3 10.43 10 0.42",
                "2-4 12.3 8 0.68",
                "2-6 8.9 10 0.47",
                "3-4 8.38 9 0.17",
                "3-5 10.33 10 0.45",
                "4-5 9.38 8 0.38");
        return Network.of("figure 5", nodes, links.links());
    }

    /**
     * Each row is "a-b DELAY BANDWIDTH COST", or "a>b ..." for one direction; a value may be "?" or left off. A node
     * whose name starts with "_" only forwards.
     */
    public static Network of(String... rows) {
        Map<String, Node> nodes = new LinkedHashMap<>();
        List<Link> links = new ArrayList<>();
        for (String row : rows) {
            String[] words = row.split(" ");
            String[] ends = words[0].split("[->]");
            for (String id : ends) {
                nodes.putIfAbsent(id, id.startsWith("_") ? Node.forwarder(id) : Node.site(id));
            }
            Link link = Link.of(ends[0] + ">" + ends[1] + "#" + links.size(), ends[0], ends[1]);
            for (int i = 1; i < words.length; i++) {
                if (!words[i].equals("?")) {
                    link = link.with(Criterion.values()[i - 1], Value.of(Double.parseDouble(words[i]), Origin.FILE));
                }
            }
            links.add(link);
            if (words[0].contains("-")) {
                links.add(link.reversed(ends[1] + ">" + ends[0] + "#" + links.size()));
            }
        }
        return Network.of("test", nodes.values(), links);
    }

    /**
     * A connected network from a seed, with three links a node, three zones and 1 to 4 slots a site. Delays follow
     * distances on a plane, or else are 76 to 125 ms at random, which is the hard case.
     */
    public static Network seeded(long seed, int size, boolean planar) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] east = random.doubles(size, 0, 30).toArray();
        double[] north = random.doubles(size, 0, 30).toArray();
        List<String> rows = new ArrayList<>();
        for (int i = 1; i < 3 * size; i++) {
            int from = i < size ? i : random.nextInt(size);
            int to = random.nextInt(i < size ? i : size);
            double delay = planar
                    ? Math.floor(Math.hypot(east[from] - east[to], north[from] - north[to]))
                    : 76 + random.nextInt(50);
            String joint = i < size || random.nextInt(4) > 0 ? "-" : ">";
            rows.add("n" + from + joint + "n" + to + " " + delay + " " + 10 * (1 + random.nextInt(4)) + " "
                    + random.nextInt(9));
        }
        return of(rows.toArray(new String[0]))
                .withNodes(node -> node.withSlots(1 + random.nextInt(4))
                        .withLabels(Map.of(
                                "zone",
                                "z" + (int) east[Integer.parseInt(node.id().substring(1))] / 10)));
    }

    /** Options as on the command line, such as "--workers 3 --weights delay=1". */
    public static Map<String, List<String>> options(String line) {
        Map<String, List<String>> options = new LinkedHashMap<>();
        String[] words = line.strip().split(" +");
        for (int i = 0; i + 1 < words.length; i += 2) {
            options.computeIfAbsent(words[i].substring(2), key -> new ArrayList<>())
                    .add(words[i + 1]);
        }
        return options;
    }

    public static Request request(String line) {
        return Request.parse(options(line));
    }

    /** Plans with the built-in strategies, and verifies the answer. */
    public static Placement place(Network network, String options) {
        Request request = request(options);
        return Verifier.verify(network, request, new Planner(List.of()).place(network, request, new Search()));
    }
}
