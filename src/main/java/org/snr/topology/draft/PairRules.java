package org.snr.topology.draft;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.snr.input.InputFile;
import org.snr.network.Coordinates;
import org.snr.network.Criterion;
import org.snr.network.Origin;
import org.snr.network.Quartiles;
import org.snr.network.Value;
import org.snr.option.Decimals;
import org.snr.topology.field.Field;

/**
 * Settles what a file says of each pair of nodes. Published measurements have gaps written as zeros, typos and repeated
 * samples, and the optimiser would seek out exactly the values that are too good to be true.
 */
public final class PairRules {
    private static final double LIGHT_KM_PER_MS = 299.8;
    /** Coordinates are often those of the nearest city. */
    private static final double DOUBTFUL_KM = 100;
    /** A round trip takes the same way from either end. Two that differ by this factor, and by enough, conflict. */
    private static final double CONFLICT_FACTOR = 3;

    private static final double CONFLICT_ROUND_TRIP_MS = 5;
    /** Some pings always fail, so a mesh of them need not have every pair. */
    private static final double MESH_SHARE = 0.8;

    private static final int MOST_NAMED = 10;

    private final InputFile source;
    private final Shape shape;
    private final List<LinkDraft> links;
    private final Map<String, NodeDraft> nodes;
    /** The first link in each direction that has any. */
    private final Map<String, Map<String, LinkDraft>> firsts = new HashMap<>();

    /** Those links that share their direction with another. */
    private final Set<LinkDraft> repeated = new HashSet<>();

    /** It changes the links in place. */
    public PairRules(InputFile source, Shape shape, List<LinkDraft> links, Map<String, NodeDraft> nodes) {
        this.source = source;
        this.shape = shape;
        this.links = links;
        this.nodes = nodes;
    }

    /** @param directed whether links go one way, in a graph whose links do not say */
    void apply(boolean directed) {
        boolean states = shape != Shape.EXACT && !where(LinkDraft::statesDelay).isEmpty();
        if (states) {
            dropZeros();
            dropFasterThanLight();
        }
        if (shape == Shape.MATRIX) {
            links.removeIf(link -> link.unmeasured);
        }
        boolean isTable = shape == Shape.LIST || shape == Shape.MATRIX;
        if (states || isTable) {
            index();
        }
        if (isTable
                && (!repeated.isEmpty()
                        || links.stream()
                                .anyMatch(link -> Boolean.FALSE.equals(link.directed) && opposite(link) != null))) {
            mergeSamples();
            index();
        }
        // A triangle is short for a symmetric matrix.
        boolean mirrors = shape == Shape.LIST || shape == Shape.MATRIX && !directed;
        for (LinkDraft link : links) {
            if (link.directed == null) {
                link.directed = mirrors || states && directed && link.isRoundTrip() ? opposite(link) != null : directed;
            }
        }
        if (states && links.stream().anyMatch(LinkDraft::isRoundTrip)) {
            reconcileRoundTrips();
        }
    }

    private void index() {
        firsts.clear();
        repeated.clear();
        for (LinkDraft link : links) {
            LinkDraft first =
                    firsts.computeIfAbsent(link.from, from -> new HashMap<>()).putIfAbsent(link.to, link);
            if (first != null) {
                repeated.addAll(List.of(first, link));
            }
        }
    }

    private LinkDraft opposite(LinkDraft link) {
        return firsts.getOrDefault(link.to, Map.of()).get(link.from);
    }

    private void dropZeros() {
        List<LinkDraft> zeros = where(link -> link.statesDelay() && link.delayMs() == 0);
        if (zeros.isEmpty()) {
            return;
        }
        Map<Boolean, List<LinkDraft>> gaps =
                zeros.stream().collect(Collectors.partitioningBy(link -> shape == Shape.MATRIX || link.isRoundTrip()));
        note("a zero is taken for a pair that was not measured", gaps.get(true), Object::toString);
        gaps.get(true).forEach(PairRules::forgetDelay);
        note("a delay of zero counts as none at all, so leave it blank if unknown", gaps.get(false), Object::toString);
    }

    private void dropFasterThanLight() {
        List<LinkDraft> located = where(link -> link.statesDelay()
                && link.values.get(Criterion.DELAY).origin() == Origin.FILE
                && distanceKm(link) > DOUBTFUL_KM);
        if (located.isEmpty()) {
            return;
        }
        List<LinkDraft> impossible = new ArrayList<>(located);
        impossible.removeIf(link -> link.delayMs() * LIGHT_KM_PER_MS >= distanceKm(link) - DOUBTFUL_KM);
        Function<LinkDraft, String> figures = link -> link + " (" + Math.round(distanceKm(link)) + " km)";
        if (impossible.size() > 1 && 2 * impossible.size() > located.size()) {
            // So many are no typos. An emulated network is often like this, and its delays are true.
            note("most delays are faster than light, so check their unit and the coordinates", impossible, figures);
        } else {
            note("a delay that is faster than light is taken for unknown", impossible, figures);
            impossible.forEach(PairRules::forgetDelay);
        }
    }

    /** Zero unless both ends have coordinates. */
    private double distanceKm(LinkDraft link) {
        Optional<Coordinates> end = nodes.get(link.to).node().coordinates();
        return nodes.get(link.from)
                .node()
                .coordinates()
                .flatMap(start -> end.map(start::distanceKm))
                .orElse(0.0);
    }

    private static void forgetDelay(LinkDraft link) {
        link.values.remove(Criterion.DELAY);
        link.unmeasured = true;
    }

    private void mergeSamples() {
        Map<List<Object>, List<LinkDraft>> samples = new LinkedHashMap<>();
        for (LinkDraft link : links) {
            boolean swap = Boolean.FALSE.equals(link.directed) && link.from.compareTo(link.to) > 0;
            samples.computeIfAbsent(
                            Arrays.asList(
                                    swap ? link.to : link.from,
                                    swap ? link.from : link.to,
                                    link.parallel,
                                    link.directed),
                            pair -> new ArrayList<>(1))
                    .add(link);
        }
        if (samples.size() < links.size()) {
            source.note("repeated values for a pair are samples, and their median counts"
                    + (shape == Shape.LIST ? "; to keep parallel links apart, number them in a column link" : ""));
            links.clear();
            samples.values().forEach(same -> links.add(merge(same)));
        }
    }

    private static LinkDraft merge(List<LinkDraft> samples) {
        LinkDraft merged = samples.get(0);
        boolean statesDelay = samples.stream().anyMatch(LinkDraft::statesDelay);
        for (LinkDraft sample : samples) {
            merged.delayField = sample.isRoundTrip() ? Field.ROUND_TRIP : merged.delayField;
            merged.unmeasured |= sample.unmeasured;
            if (statesDelay && !sample.statesDelay()) {
                sample.values.remove(Criterion.DELAY);
            }
        }
        for (Criterion criterion : Criterion.values()) {
            List<Value> values = samples.stream()
                    .map(sample -> sample.values.get(criterion))
                    .filter(Objects::nonNull)
                    .collect(Collectors.toList());
            if (!values.isEmpty()) {
                double median = new Quartiles(values.stream().mapToDouble(Value::amount)).median();
                merged.values.put(criterion, values.get(values.size() - 1).withAmount(median));
            }
        }
        return merged;
    }

    /** A round trip that is missing, or far too short, takes the one from the other end. */
    private void reconcileRoundTrips() {
        List<String> conflicts = new ArrayList<>();
        for (LinkDraft link : links) {
            LinkDraft other = opposite(link);
            if (other == null
                    || !other.isRoundTrip()
                    || !other.statesDelay()
                    || repeated.contains(link)
                    || repeated.contains(other)) {
                continue;
            }
            boolean conflict = link.isRoundTrip()
                    && link.statesDelay()
                    && other.delayMs() > CONFLICT_FACTOR * link.delayMs()
                    && 2 * (other.delayMs() - link.delayMs()) > CONFLICT_ROUND_TRIP_MS;
            if (conflict) {
                conflicts.add(link + " (" + Decimals.exact(2 * link.delayMs()) + " ms, but "
                        + Decimals.exact(2 * other.delayMs()) + " back)");
            }
            if (conflict || !link.statesDelay()) {
                link.values.put(Criterion.DELAY, other.values.get(Criterion.DELAY));
            }
        }
        note("where a round trip differs wildly by direction, the longer counts", conflicts, Object::toString);
    }

    /** Whether the links are measurements from end to end, so that no node relays for the others. */
    boolean isMesh() {
        long pairs = nodes.size() * (nodes.size() - 1L) / 2;
        if (shape == Shape.MATRIX || links.size() < MESH_SHARE * pairs) {
            return shape == Shape.MATRIX;
        }
        long joined = firsts.values().stream()
                .flatMap(targets -> targets.values().stream())
                .filter(link -> link.from.compareTo(link.to) < 0 || opposite(link) == null)
                .count();
        boolean pings = links.stream().anyMatch(LinkDraft::isRoundTrip);
        boolean mesh = joined >= (pings ? MESH_SHARE * pairs : pairs);
        if (shape == Shape.GRAPH) {
            mesh &= nodes.size() > 2
                    && nodes.values().stream()
                            .allMatch(node -> node.finish(false).isSite());
        }
        if (mesh && (shape == Shape.GRAPH || joined < pairs)) {
            source.note((joined < pairs ? "nearly " : "")
                    + "every pair has a link, so routes are direct; --routing any lets the nodes relay");
        }
        return mesh;
    }

    private List<LinkDraft> where(Predicate<LinkDraft> test) {
        List<LinkDraft> found = new ArrayList<>();
        for (LinkDraft link : links) {
            if (test.test(link)) {
                found.add(link);
            }
        }
        return found;
    }

    private <T> void note(String rule, List<T> cases, Function<T, String> name) {
        if (!cases.isEmpty()) {
            source.note(rule + ": " + some(cases.stream().map(name).distinct().collect(Collectors.toList())));
        }
    }

    /** The first few of these names, and how many more there are. */
    public static String some(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED)))
                + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
    }
}
