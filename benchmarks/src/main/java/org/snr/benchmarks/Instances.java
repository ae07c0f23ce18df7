package org.snr.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.snr.network.Coordinates;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.RandomNetwork;
import org.snr.network.Value;
import org.snr.topology.TopologyFile;

/**
 * Networks by name: {@code zoo/NAME}, {@code paper/NAME}, {@code topohub/NAME} and {@code cloud} from the data folder,
 * and {@code random/NODES/SEED} and {@code geo/NODES/SEED} from a seed.
 */
final class Instances {
    static final Path DATA = Path.of(System.getProperty("snr.data", "../shared/data"));

    private final Random random;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();

    private Instances(int size, long seed) {
        random = new Random(seed);
        for (int node = 0; node < size; node++) {
            nodes.add(Node.site(Integer.toString(node)));
        }
    }

    static boolean hasData() {
        return Files.isDirectory(DATA);
    }

    static boolean isAvailable(String name) {
        return hasData() || name.startsWith("geo/") || name.startsWith("random/");
    }

    static Network load(String name) {
        String[] parts = name.split("/");
        switch (parts[0]) {
            case "zoo":
                return TopologyFile.read(DATA.resolve("topology-zoo/graphml/" + parts[1] + ".graphml"));
            case "paper":
                return TopologyFile.read(DATA.resolve("snr-paper/" + parts[1] + ".graphml"));
            case "topohub":
                return TopologyFile.read(DATA.resolve("topohub/" + parts[1] + ".json"));
            case "cloud":
                return TopologyFile.read(DATA.resolve("cloud-regions.csv"));
            case "random":
                return RandomNetwork.LARGE.draw(Integer.parseInt(parts[1]), Long.parseLong(parts[2]));
            default:
                Instances seeded = new Instances(Integer.parseInt(parts[1]), Long.parseLong(parts[2]));
                seeded.joinByDistance();
                return Network.of(name, seeded.nodes, seeded.links);
        }
    }

    /** Points spread evenly over a continent, each joined to the two nearest that came before it. */
    private void joinByDistance() {
        double[][] km = new double[nodes.size()][];
        for (int node = 0; node < km.length; node++) {
            km[node] = new double[] {between(0, 4000), between(0, 3000)};
            List<double[]> nearest = new ArrayList<>();
            for (int other = 0; other < node; other++) {
                double east = km[node][0] - km[other][0];
                double north = km[node][1] - km[other][1];
                double distance = Math.sqrt(east * east + north * north);
                if (nearest.size() < 2 || distance < nearest.get(1)[0]) {
                    nearest.add(new double[] {distance, other});
                    nearest.sort(Comparator.comparingDouble(entry -> entry[0]));
                    nearest.subList(Math.min(2, nearest.size()), nearest.size()).clear();
                }
            }
            for (double[] entry : nearest) {
                join(node, (int) entry[1], Coordinates.delayMs(entry[0]));
            }
        }
    }

    private double between(double low, double high) {
        return Math.round((low + (high - low) * random.nextDouble()) * 1000) / 1000.0;
    }

    /** Bandwidth and cost are drawn from the ranges of the paper's graphs. */
    private void join(int one, int other, double delayMs) {

        Link link = Link.of(one + "->" + other, Integer.toString(one), Integer.toString(other))
                .with(Criterion.DELAY, Value.of(delayMs, Origin.FILE))
                .with(Criterion.BANDWIDTH, Value.of(Math.round(between(70, 140)) / 10.0, Origin.FILE))
                .with(Criterion.COST, Value.of(between(0.02, 0.25), Origin.FILE));
        links.add(link);
        links.add(link.reversed(other + "->" + one));
    }
}
