package org.snr.network;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Nodes and directed links, in input order. Links may be parallel or one-way.
 *
 * <p>An unknown link value is never zero: it counts as the worst known value of its kind.
 */
public final class Network {
    private final String name;
    private final List<Node> nodes;
    private final List<Link> links;
    private final boolean direct;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<String, Link> linksById = new HashMap<>();
    private final List<List<Link>> outgoing = new ArrayList<>();
    /** By node: the positions of the nodes that its links lead to. */
    private final int[][] targets;

    private final Set<Criterion> knownSomewhere = EnumSet.noneOf(Criterion.class);
    private final Set<Criterion> unknownSomewhere = EnumSet.noneOf(Criterion.class);

    private Network(String name, Collection<Node> nodes, Collection<Link> links, boolean direct) {
        this.name = name;
        this.nodes = List.copyOf(nodes);
        this.direct = direct;
        for (Node node : this.nodes) {
            if (positions.put(node.id(), outgoing.size()) != null) {
                throw new BadInputException("two nodes have the id " + node.id());
            }
            outgoing.add(new ArrayList<>());
        }
        List<Link> completed = new ArrayList<>(links);
        for (Criterion criterion : Criterion.values()) {
            assumeWorst(completed, criterion);
        }
        this.links = Collections.unmodifiableList(completed);
        for (Link link : completed) {
            if (!positions.containsKey(link.from()) || !positions.containsKey(link.to())) {
                String missing = positions.containsKey(link.from()) ? link.to() : link.from();
                throw new BadInputException("link " + link + " joins " + missing + ", which is no node");
            }
            if (linksById.put(link.id(), link) != null) {
                throw new BadInputException("two links have the id " + link.id());
            }
            outgoing.get(indexOf(link.from())).add(link);
        }
        targets = outgoing.stream()
                .map(own -> own.stream().mapToInt(link -> indexOf(link.to())).toArray())
                .toArray(int[][]::new);
    }

    public static Network of(String name, Collection<Node> nodes, Collection<Link> links) {
        return new Network(name, nodes, links, false);
    }

    /** @param direct see {@link #withDirectRouting()} */
    public static Network of(String name, Collection<Node> nodes, Collection<Link> links, boolean direct) {
        return new Network(name, nodes, links, direct);
    }

    private void assumeWorst(List<Link> all, Criterion criterion) {
        double worst = Double.NaN;
        for (Link link : all) {
            Origin origin = link.value(criterion).map(Value::origin).orElse(Origin.ASSUMED);
            if (origin == Origin.ASSUMED || origin == Origin.PORT_SPEED) {
                unknownSomewhere.add(criterion);
            }
            if (origin != Origin.ASSUMED && origin != Origin.LOCAL) {
                double amount = link.amount(criterion);
                worst = knownSomewhere.add(criterion) ? amount : criterion.worse(worst, amount);
            }
        }
        if (knownSomewhere.contains(criterion) && unknownSomewhere.contains(criterion)) {
            Value assumed = Value.of(worst, Origin.ASSUMED);
            all.replaceAll(link -> link.value(criterion).isPresent() ? link : link.with(criterion, assumed));
        }
    }

    /** The same network, marked as one whose nodes do not relay for each other, such as cloud regions. */
    public Network withDirectRouting() {
        return new Network(name, nodes, links, true);
    }

    /** The same network with each node changed; ids must stay. */
    public Network withNodes(UnaryOperator<Node> change) {
        return new Network(name, nodes.stream().map(change).collect(Collectors.toList()), links, direct);
    }

    /** The same nodes with other links. A value that has been assumed stays as it is. */
    public Network withLinks(Collection<Link> others) {
        return new Network(name, nodes, others, direct);
    }

    public String name() {
        return name;
    }

    public List<Node> nodes() {
        return nodes;
    }

    public List<Node> sites() {
        return nodes.stream().filter(Node::isSite).collect(Collectors.toList());
    }

    public List<Link> links() {
        return links;
    }

    /** Whether routes have one link each unless the request says otherwise. */
    public boolean routesDirectly() {
        return direct;
    }

    /** The node's position in {@link #nodes()}, or -1. */
    public int indexOf(String id) {
        return positions.getOrDefault(id, -1);
    }

    public Optional<Node> node(String id) {
        return Optional.ofNullable(positions.get(id)).map(nodes::get);
    }

    public Optional<Link> link(String id) {
        return Optional.ofNullable(linksById.get(id));
    }

    public List<Link> linksFrom(String id) {
        return Collections.unmodifiableList(outgoing.get(indexOf(id)));
    }

    /** The position of the node that a link leads to, by the position of its start and its own in {@link #linksFrom}. */
    public int target(int from, int link) {
        return targets[from][link];
    }

    /** Whether any link has a value of this kind that is not assumed. */
    public boolean has(Criterion criterion) {
        return knownSomewhere.contains(criterion);
    }

    /** Whether no link's value is a guess, as an assumed value or a port's speed is. */
    public boolean isKnownOnEveryLink(Criterion criterion) {
        return has(criterion) && !unknownSomewhere.contains(criterion);
    }

    /** The node that a user means: by id, or else by a label that only one node has. */
    public Node resolve(String idOrLabel) {
        if (positions.containsKey(idOrLabel)) {
            return nodes.get(indexOf(idOrLabel));
        }
        String composed = Node.composed(idOrLabel);
        for (Node node : nodes) {
            if (Node.composed(node.id()).equals(composed)) {
                return node;
            }
        }
        List<Node> labelled = nodes.stream()
                .filter(node -> Node.composed(node.label()).equals(composed))
                .collect(Collectors.toList());
        if (labelled.size() == 1) {
            return labelled.get(0);
        }
        throw new BadInputException(
                labelled.isEmpty()
                        ? "unknown site " + idOrLabel + ": no node of " + name + " has that id or label"
                        : idOrLabel + " is the label of the nodes " + labelled + "; name one by its id");
    }
}
