package org.snr.topology.draft;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.snr.input.InputFile;
import org.snr.input.InputLimit;
import org.snr.network.BadInputException;
import org.snr.network.Coordinates;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.SharedSwitches;
import org.snr.network.Value;
import org.snr.topology.field.Heading;
import org.snr.topology.field.Latency;
import org.snr.topology.field.Numerals;

/** Collects the nodes and links that a reader finds, and gives their attributes the same meaning in every format. */
public final class NetworkBuilder {
    private final InputFile source;
    private final Mappings mappings;
    private final Latency latency;
    private final LinkAttributes linkAttributes;
    private final Map<String, NodeDraft> nodes = new LinkedHashMap<>();
    /** The id that was met first, under its composed Unicode form. */
    private final Map<String, String> spellings = new HashMap<>();

    private final List<LinkDraft> links = new ArrayList<>();
    private final Map<String, String> graph = new LinkedHashMap<>();
    private final Map<String, Integer> idUses = new HashMap<>();
    private Map<String, List<String>> sharedSwitches = Map.of();
    private Map<String, Value> egressPrices = Map.of();
    private Shape shape = Shape.GRAPH;
    private boolean directed;
    private int linksRead;
    private int labels;

    /** @param latency null unless the user said which kind the delays are */
    public NetworkBuilder(InputFile source, String name, Mappings mappings, Latency latency) {
        this.source = source;
        this.mappings = mappings;
        this.latency = latency;
        linkAttributes = new LinkAttributes(source, mappings, latency);
        graph.put("name", name);
    }

    /** Takes what the file says of the graph as a whole. */
    public void describe(Map<String, String> attributes) {
        attributes.forEach((key, text) -> graph.compute(key, (same, old) -> text.isEmpty() ? old : text));
    }

    public Shape shape() {
        return shape;
    }

    public void shape(Shape given) {
        shape = given;
    }

    /** Whether links go one way, of those that do not say. */
    public void directed(boolean oneWay) {
        directed = oneWay;
    }

    /** The sites of each switch that has several, which get local links to it. */
    public void shareSwitches(Map<String, List<String>> sitesBySwitch) {
        sharedSwitches = sitesBySwitch;
    }

    /** By node, the price of the links that leave it and have none. */
    public void priceLeaving(Map<String, Value> prices) {
        egressPrices = prices;
    }

    public Latency latency() {
        return latency;
    }

    public Mappings mappings() {
        return mappings;
    }

    public LinkAttributes linkAttributes() {
        return linkAttributes;
    }

    public Map<String, NodeDraft> nodes() {
        return nodes;
    }

    public List<LinkDraft> links() {
        return links;
    }

    /** Declares a node, which must be new, unless it is one that was spelt in another Unicode form. */
    public void node(String id, Map<String, String> attributes) {
        if (nodes.containsKey(id)) {
            throw new BadInputException("two nodes have the id " + id);
        }
        describe(mention(id), attributes, Numerals.POINT);
    }

    public void describe(NodeDraft node, Map<String, String> attributes, Numerals numerals) {
        InputLimit.ATTRIBUTES.check(attributes.size());
        attributes.values().forEach(text -> InputLimit.TEXT.check(text.length()));
        labels -= node.node().labels().size();
        node.describe(mappings.ofNode(attributes), numerals, source.line());
        labels += node.node().labels().size();
        InputLimit.LABELS.check(labels);
    }

    /** The node with this id, which is declared by its first mention. */
    public NodeDraft mention(String id) {
        if (id == null || id.isEmpty()) {
            throw new BadInputException("a node has no id");
        }
        NodeDraft node = nodes.computeIfAbsent(spelling(id), NodeDraft::new);
        InputLimit.NODES.check(nodes.size());
        return node;
    }

    /** One name in two Unicode forms is one node. It keeps the file's first form, by which users' other files know it. */
    private String spelling(String id) {
        if (shape == Shape.EXACT || nodes.containsKey(id)) {
            return id;
        }
        return spellings.computeIfAbsent(Node.composed(id), form -> id);
    }

    public LinkDraft link(String from, String to, Map<String, String> attributes, Numerals numerals) {
        if (from == null || from.isEmpty() || to == null || to.isEmpty()) {
            throw new BadInputException("a link needs both a source and a target");
        }
        // Which rows stand for both directions shows only at the end, so each counts as one until then.
        InputLimit.checkLinks(++linksRead);
        LinkDraft link = new LinkDraft(spelling(from), spelling(to), source.line());
        linkAttributes.read(link, attributes, numerals);
        if (link.from.equals(link.to)) {
            source.note("a link from a node to itself carries no route, and is left out");
        } else {
            links.add(link);
        }
        return link;
    }

    /** Graph libraries write links in the order of their hash tables, which must not decide a tie between routes. */
    public void sortLinks() {
        links.sort(Comparator.comparing((LinkDraft link) -> link.from).thenComparing(link -> link.to));
    }

    public Network build() {
        for (LinkDraft link : links) {
            source.at(link.line);
            requireNode(link.from);
            requireNode(link.to);
        }
        source.at(0);
        if (nodes.isEmpty()) {
            throw new BadInputException("there are no nodes or links in it");
        }
        mappings.requireAllMet();
        linkAttributes.finish(links, graph, shape == Shape.LIST);
        settleCoordinates();
        noteLikeNames();
        links.forEach(LinkDraft::date);
        PairRules pairs = new PairRules(source, shape, links, nodes);
        pairs.apply(directed);
        boolean direct = graph.containsKey("routing")
                ? graph.get("routing").equals("direct")
                : shape != Shape.EXACT && pairs.isMesh();

        boolean hasDelay = links.stream().anyMatch(link -> link.values.containsKey(Criterion.DELAY));
        boolean derivesDelay = false;
        List<Link> finished = new ArrayList<>();
        for (LinkDraft draft : links) {
            source.at(draft.line);
            derivesDelay |= deriveDelay(draft);
            Link link =
                    draft.finish(unique(draft.directed && draft.id != null ? draft.id : draft.from + "->" + draft.to));
            finished.add(link);
            if (!draft.directed) {
                finished.add(link.reversed(unique(draft.to + "->" + draft.from)));
            }
            InputLimit.checkLinks(finished.size());
        }
        finished.replaceAll(this::priced);
        finished.addAll(SharedSwitches.localLinks(sharedSwitches, finished));
        source.at(0);
        if (hasDelay && derivesDelay) {
            source.note("links without a delay get one from the coordinates of their ends");
        }
        boolean needsCoordinates = derivesDelay && !hasDelay;
        return Network.of(
                graph.get("name"),
                nodes.values().stream()
                        .map(node -> node.finish(needsCoordinates))
                        .collect(Collectors.toList()),
                finished,
                direct);
    }

    private Link priced(Link link) {
        Value price = egressPrices.get(link.from());
        return price == null || link.knows(Criterion.COST) ? link : link.with(Criterion.COST, price);
    }

    /** A table declares no nodes, so a slip in a name makes a new one. */
    private void noteLikeNames() {
        Map<String, String> byLetters = new HashMap<>();
        for (String id : shape == Shape.LIST || shape == Shape.MATRIX ? nodes.keySet() : Set.<String>of()) {
            // The marks between digits matter, as in 10.0.1.11 and 10.0.11.1.
            String letters = id.chars().anyMatch(Character::isLetter) ? Heading.key(id) : id;
            String other = byLetters.put(letters, id);
            if (other != null) {
                source.note(other + " and " + id + " are two nodes");
            }
        }
    }

    private void requireNode(String id) {
        if (!nodes.containsKey(id)) {
            throw new BadInputException("a link joins " + id + ", which is no node");
        }
    }

    /** Coordinates that do not fit on Earth are a drawing's. That does no harm where no delay rests on them. */
    private void settleCoordinates() {
        for (NodeDraft node : nodes.values()) {
            if (node.offEarth() == null) {
                continue;
            } else if (!links.stream().allMatch(link -> link.values.containsKey(Criterion.DELAY))) {
                source.at(node.line());
                throw new BadInputException(node.offEarth() + "; give every link a delay or a length");
            }
            source.note(node.offEarth() + ", so the coordinates are taken for a drawing's and are not used");
            nodes.values().forEach(NodeDraft::forgetCoordinates);
            return;
        }
    }

    private boolean deriveDelay(LinkDraft link) {
        Optional<Coordinates> start = nodes.get(link.from).node().coordinates();
        Optional<Coordinates> end = nodes.get(link.to).node().coordinates();
        if (link.values.containsKey(Criterion.DELAY) || link.unmeasured || start.isEmpty() || end.isEmpty()) {
            return false;
        }
        double delayMs = Coordinates.delayMs(start.get().distanceKm(end.get()));
        link.values.put(Criterion.DELAY, Value.of(delayMs, Origin.DISTANCE));
        return true;
    }

    /** Parallel links are numbered: a->b, a->b#2. */
    private String unique(String id) {
        int use = idUses.merge(id, 1, Integer::sum);
        return use == 1 ? id : unique(id + "#" + use);
    }
}
