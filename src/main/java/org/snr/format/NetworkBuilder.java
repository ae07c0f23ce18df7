package org.snr.format;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;
import org.snr.network.Coordinates;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.SharedSwitches;
import org.snr.network.Value;

/** Collects the nodes and links that a reader finds, and gives their attributes the same meaning in every format. */
final class NetworkBuilder {
    private final Source source;
    private final Map<String, NodeDraft> nodes = new LinkedHashMap<>();
    private final List<LinkDraft> links = new ArrayList<>();
    private final Map<String, Optional<Heading>> headings = new HashMap<>();
    private final Map<String, Integer> idUses = new HashMap<>();
    private Predicate<LinkDraft> oneWay = link -> false;
    private Map<String, List<String>> sharedSwitches = Map.of();
    private int linksRead;
    private int labels;
    private String name;
    private boolean direct;

    NetworkBuilder(Source source, String name) {
        this.source = source;
        this.name = name;
    }

    /** Takes what the file says of the graph as a whole. */
    void describe(Map<String, String> attributes) {
        name = attributes.getOrDefault("name", "").isEmpty() ? name : attributes.get("name");
        direct = "direct".equals(attributes.get("routing"));
    }

    void routeDirectly() {
        direct = true;
    }

    /** Which links go one way, of those that do not say. */
    void oneWayWhere(Predicate<LinkDraft> rule) {
        oneWay = rule;
    }

    /** The sites of each switch that has several, which get local links to it. */
    void shareSwitches(Map<String, List<String>> sitesBySwitch) {
        sharedSwitches = sitesBySwitch;
    }

    Map<String, NodeDraft> nodes() {
        return nodes;
    }

    /** Declares a node, which must be new. */
    void node(String id, Map<String, String> attributes) {
        if (nodes.containsKey(id)) {
            throw new BadInputException("two nodes have the id " + id);
        }
        describe(mention(id), attributes, Numerals.POINT);
    }

    void describe(NodeDraft node, Map<String, String> attributes, Numerals numerals) {
        Limits.ATTRIBUTES.check(attributes.size());
        attributes.values().forEach(text -> Limits.TEXT.check(text.length()));
        labels -= node.node().labels().size();
        node.describe(attributes, numerals);
        labels += node.node().labels().size();
        Limits.LABELS.check(labels);
    }

    /** The node with this id, which is declared by its first mention. */
    NodeDraft mention(String id) {
        if (id == null || id.isEmpty()) {
            throw new BadInputException("a node has no id");
        }
        NodeDraft node = nodes.computeIfAbsent(id, NodeDraft::new);
        Limits.NODES.check(nodes.size());
        return node;
    }

    LinkDraft link(String from, String to, Map<String, String> attributes, Numerals numerals) {
        if (from == null || from.isEmpty() || to == null || to.isEmpty()) {
            throw new BadInputException("a link needs both a source and a target");
        }
        // Which rows stand for both directions shows only at the end, so each counts as one until then.
        Limits.checkLinks(++linksRead);
        LinkDraft link = new LinkDraft(from, to, source.line());
        Map<Field, Heading> given = new EnumMap<>(Field.class);
        attributes.forEach((attribute, text) -> {
            Heading heading = headings.computeIfAbsent(attribute, Heading::of).orElse(null);
            Limits.ATTRIBUTES.check(headings.size());
            if (heading != null && !text.isEmpty()) {
                Heading rival = given.put(heading.field, heading);
                if (rival != null && heading.field.criterion != null) {
                    throw new BadInputException(rival + " and " + heading + " mean the same; keep one of them");
                }
            }
        });
        given.forEach((field, heading) -> {
            String text = attributes.get(heading.toString());
            if (field == Field.DIRECTED) {
                link.directed = NodeDraft.flag("directed", text);
            } else if (field.criterion != null) {
                link.values.computeIfAbsent(field.criterion, absent -> heading.value(text, numerals, source));
            }
        });
        if (from.equals(to)) {
            source.note("a link from a node to itself carries no route, and is left out");
        } else {
            links.add(link);
        }
        return link;
    }

    /** Graph libraries write links in the order of their hash tables, which must not decide a tie between routes. */
    void sortLinks() {
        links.sort(Comparator.comparing((LinkDraft link) -> link.from).thenComparing(link -> link.to));
    }

    Network build() {
        if (nodes.isEmpty()) {
            source.at(0);
            throw new BadInputException("there are no nodes or links in it");
        }
        boolean statesDelay = links.stream().anyMatch(link -> link.values.containsKey(Criterion.DELAY));
        boolean derivesDelay = false;
        List<Link> finished = new ArrayList<>();
        for (LinkDraft draft : links) {
            source.at(draft.line);
            Optional<Coordinates> start = end(draft.from).coordinates();
            Optional<Coordinates> end = end(draft.to).coordinates();
            if (!draft.values.containsKey(Criterion.DELAY) && start.isPresent() && end.isPresent()) {
                double delayMs = Coordinates.delayMs(start.get().distanceKm(end.get()));
                draft.values.put(Criterion.DELAY, Value.of(delayMs, Origin.DISTANCE));
                derivesDelay = true;
            }
            boolean directed = draft.directed != null ? draft.directed : oneWay.test(draft);
            Link link = draft.finish(unique(directed && draft.id != null ? draft.id : draft.from + "->" + draft.to));
            finished.add(link);
            if (!directed) {
                finished.add(link.reversed(unique(draft.to + "->" + draft.from)));
            }
            Limits.checkLinks(finished.size());
        }
        finished.addAll(SharedSwitches.localLinks(sharedSwitches, finished));
        source.at(0);
        if (statesDelay && derivesDelay) {
            source.note("links without a delay get one from the coordinates of their ends");
        }
        boolean needsCoordinates = derivesDelay && !statesDelay;
        return Network.of(
                name,
                nodes.values().stream()
                        .map(node -> node.finish(needsCoordinates))
                        .collect(Collectors.toList()),
                finished,
                direct);
    }

    private Node end(String id) {
        NodeDraft node = nodes.get(id);
        if (node == null) {
            throw new BadInputException("a link joins " + id + ", which is no node");
        }
        return node.node();
    }

    /** Parallel links are numbered: a->b, a->b#2. */
    private String unique(String id) {
        int use = idUses.merge(id, 1, Integer::sum);
        return use == 1 ? id : unique(id + "#" + use);
    }
}
