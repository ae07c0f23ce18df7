package org.snr.placement;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.option.Decimals;

/** How much each criterion matters. The three sum to 1. */
public final class Weights {
    private static final double ROUNDING = 1e-12;

    private final double[] shares;

    private Weights(double... shares) {
        this.shares = shares;
    }

    /** Scales the three to sum to 1. Weights that already do are kept as they are. */
    public static Weights of(double delay, double bandwidth, double cost) {
        double sum = delay + bandwidth + cost;
        if (!(delay >= 0 && bandwidth >= 0 && cost >= 0 && Double.isFinite(sum))) {
            throw new BadInputException("weights must be finite and not negative");
        }
        if (sum == 0) {
            throw new BadInputException("the weights are all zero; give at least one criterion a positive weight");
        }
        double scale = Math.abs(sum - 1) < ROUNDING ? 1 : sum;
        return new Weights(delay / scale, bandwidth / scale, cost / scale);
    }

    public static Weights only(Criterion criterion) {
        double[] shares = new double[3];
        shares[criterion.ordinal()] = 1;
        return new Weights(shares);
    }

    /** Delay and each other criterion that every link knows, equally, so that no guess drives the choice. */
    static Weights defaultFor(Network network) {
        return of(
                1,
                network.isKnownOnEveryLink(Criterion.BANDWIDTH) ? 1 : 0,
                network.isKnownOnEveryLink(Criterion.COST) ? 1 : 0);
    }

    /** The first criterion that the network has, or delay if it has none. */
    public static Weights someOf(Network network) {
        return only(Arrays.stream(Criterion.values())
                .filter(network::has)
                .findFirst()
                .orElse(Criterion.DELAY));
    }

    /** Reads entries such as {@code delay=0.9}. */
    static Weights parse(String option, List<String> entries) {
        List<String> names = List.of("delay", "bandwidth", "cost");
        double[] given = new double[3];
        boolean[] seen = new boolean[3];
        for (String entry : entries) {
            String[] parts = entry.split("=", 2);
            int index = names.indexOf(parts[0].strip());
            if (index < 0 || parts.length < 2) {
                throw new BadInputException(option + " " + entry + " is not delay=W, bandwidth=W or cost=W");
            }
            if (seen[index]) {
                throw new BadInputException(option + " names " + names.get(index) + " twice");
            }
            seen[index] = true;
            given[index] = Decimals.parse(option + ": " + names.get(index) + " weight", parts[1]);
        }
        return of(given[0], given[1], given[2]);
    }

    public double get(Criterion criterion) {
        return shares[criterion.ordinal()];
    }

    public double delay() {
        return get(Criterion.DELAY);
    }

    public double bandwidth() {
        return get(Criterion.BANDWIDTH);
    }

    public double cost() {
        return get(Criterion.COST);
    }

    /** The criteria with a weight above zero. */
    public List<Criterion> criteria() {
        return Arrays.stream(Criterion.values())
                .filter(criterion -> get(criterion) > 0)
                .collect(Collectors.toList());
    }

    List<String> entries() {
        return criteria().stream()
                .map(criterion -> criterion + "=" + Decimals.exact(get(criterion)))
                .collect(Collectors.toList());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Weights && Arrays.equals(shares, ((Weights) other).shares);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(shares);
    }

    /** As {@code --weights} takes them. */
    @Override
    public String toString() {
        return String.join(",", entries());
    }
}
