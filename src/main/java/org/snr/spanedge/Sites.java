package org.snr.spanedge;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.NoPlacementException;
import org.snr.placement.NodeNames;
import org.snr.placement.Problem;
import org.snr.placement.Search;

/** The paper's first step: which sites are hubs, where the sources are, and so where each local group runs. */
public final class Sites {
    /** The label that makes a site a {@code hub} or a {@code spoke}. */
    public static final String TIER = "tier";
    /** The label that lists a site's source types, separated by commas or spaces. */
    public static final String SOURCES = "sources";

    private final StreamGraph graph;
    private final Network network;
    private final Set<String> allowed;
    private final Map<String, Set<String>> within;
    private final List<String> hubs = new ArrayList<>();
    private final Map<String, List<String>> labelled = new HashMap<>();
    /** For each operator that reads a source, the sites that it reads from. */
    private final Map<String, Set<String>> origins = new HashMap<>();
    /** For each local operator, the sites where data reaches it. */
    private final Map<String, Set<String>> active = new HashMap<>();

    private final Map<Group, Set<String>> replicas = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** @param serves whether a local group can take a site's sources now */
    Sites(StreamGraph graph, Network network, ScheduleOptions options, BiPredicate<Group, String> serves) {
        this.graph = graph;
        this.network = network;
        Problem problem = Problem.of(network, options.request(), new Search());
        within = options.request().within();
        allowed = network.nodes().stream().filter(problem::allows).map(Node::id).collect(Collectors.toSet());
        for (Node site : network.sites()) {
            sourcesAt(site).forEach(type -> labelled.computeIfAbsent(type, key -> new ArrayList<>())
                    .add(site.id()));
        }
        findHubs(options.hubs());
        for (String operator : graph.operators()) {
            Group group = graph.groupOf(operator);
            graph.sourceOf(operator).ifPresent(source -> origins.put(operator, locate(source, group, serves)));
            if (group.isLocal()) {
                active.put(operator, ordered(origins.getOrDefault(operator, Set.of())));
            }
        }
        replicate();
    }

    /** The source types that the site's label lists. */
    public static Set<String> sourcesAt(Node site) {
        Set<String> types =
                new TreeSet<>(List.of(site.labels().getOrDefault(SOURCES, "").split("[,\\s]+")));
        types.remove("");
        return types;
    }

    private Set<String> ordered(Collection<String> sites) {
        Set<String> ordered = new TreeSet<>(Comparator.comparingInt(network::indexOf));
        ordered.addAll(sites);
        return ordered;
    }

    private Node site(String name) {
        Node node = NodeNames.one(network, name);
        if (!node.isSite()) {
            throw new BadInputException(name + " only forwards; it is no site");
        }
        return node;
    }

    private void findHubs(List<String> named) {
        Set<String> all = ordered(named.stream().map(name -> site(name).id()).collect(Collectors.toList()));
        for (Node site : network.sites()) {
            String tier = site.labels().getOrDefault(TIER, "spoke");
            if (!tier.equalsIgnoreCase("hub") && !tier.equalsIgnoreCase("spoke") && named.isEmpty()) {
                throw new BadInputException(
                        "site " + name(site.id()) + " has tier=" + tier + "; a tier is hub or spoke");
            }
            if (tier.equalsIgnoreCase("hub") && named.isEmpty()) {
                all.add(site.id());
            }
        }
        if (all.isEmpty()) {
            throw new BadInputException(
                    "no site of " + network.name() + " is a hub; label some tier=hub, or name them with --hubs");
        }
        all.stream().filter(allowed::contains).forEach(hubs::add);
    }

    /** A listed site that the rules forbid is a contradiction. One found by its label is just not this graph's. */
    private Set<String> locate(DataSource source, Group reader, BiPredicate<Group, String> serves) {
        boolean listed = !source.sites().isEmpty();
        Set<String> found = ordered(List.of());
        for (String name : listed ? source.sites() : labelled.getOrDefault(source.type(), List.of())) {
            Node site = site(name);
            if (allowed.contains(site.id()) && (!reader.isLocal() || reader.mayRunAt(site))) {
                if (!reader.isLocal() || serves.test(reader, site.id())) {
                    found.add(site.id());
                }
            } else if (listed) {
                throw new NoPlacementException(
                        "source " + source.type() + " is at " + name(site.id()) + ", which within or exclude forbids"
                                + unknownValue(reader) + "; take it off the source's sites");
            } else {
                notes.add("source " + source.type() + " at " + name(site.id()) + " is left out by within or exclude");
            }
        }
        return found;
    }

    /** Data stays at its site from one local operator to the next, so each is active wherever its inputs are. */
    private void replicate() {
        Set<Group> fed = new LinkedHashSet<>();
        origins.keySet().forEach(operator -> fed.add(graph.groupOf(operator)));
        for (boolean grown = true; grown; ) {
            grown = false;
            active.forEach((operator, sites) -> replicas.computeIfAbsent(graph.groupOf(operator), g -> ordered(sites))
                    .addAll(sites));
            for (Stream stream : graph.streams()) {
                Group to = graph.groupOf(stream.to());
                if (active.containsKey(stream.from()) && to.isLocal()) {
                    grown |= active.get(stream.to()).addAll(active.get(stream.from()));
                    grown |= fed.contains(graph.groupOf(stream.from())) && fed.add(to);
                } else if (to.isLocal()) {
                    grown |= active.get(stream.to()).addAll(replicas.get(to));
                }
            }
        }
        for (Group group : graph.groups()) {
            if (group.isLocal() && !fed.contains(group)) {
                throw new BadInputException("local group " + group
                        + " reads no source, nor does a local group before it; give it one, or make it global");
            }
        }
    }

    /** Refuses a graph that would get no data. */
    void requireSources() {
        Map<Group, Set<String>> missing = new LinkedHashMap<>();
        for (String operator : graph.operators()) {
            Group group = graph.groupOf(operator);
            if (origins.containsKey(operator)
                    && (group.isLocal() ? replicas.get(group) : origins.get(operator)).isEmpty()) {
                missing.computeIfAbsent(group, key -> new TreeSet<>())
                        .add(graph.sourceOf(operator).orElseThrow().type());
            }
        }
        missing.forEach((group, types) -> {
            String refusal = "no available site has the source " + String.join(" or ", types) + " that group " + group
                    + " reads";
            if (types.stream().anyMatch(labelled::containsKey)) {
                throw new NoPlacementException(
                        refusal + ": within or exclude leaves out those that have it" + unknownValue(group));
            }
            String type = types.iterator().next();
            throw new NoPlacementException(refusal
                    + labelled.keySet().stream()
                            .filter(type::equalsIgnoreCase)
                            .findAny()
                            .map(other -> ", though some have " + other)
                            .orElse("")
                    + "; label one " + SOURCES + "=" + type);
        });
    }

    /** An ending for a refusal, if the request or the group asks for a label's value that no node has. */
    String unknownValue(Group group) {
        return NodeNames.unknownValue(network, within)
                .or(() -> NodeNames.unknownValue(network, group.within()))
                .map(cause -> "; " + cause)
                .orElse("");
    }

    String name(String site) {
        return NodeNames.of(network, site);
    }

    /** The slots that each hub has left once the local groups have theirs. */
    int[] freeAtHubs() {
        Map<String, Long> taken = new HashMap<>();
        for (Group group : graph.groups()) {
            for (String site : of(group)) {
                long needed = taken.merge(site, (long) group.slots(), Long::sum);
                if (!group.mayRunAt(node(site))) {
                    throw new NoPlacementException(
                            "local group " + group + " gets data at " + name(site) + ", which its within forbids");
                }
                if (needed > slots(site)) {
                    throw new NoPlacementException("local group " + group + " must run at " + name(site) + ", where "
                            + needed + " slots are needed and " + slots(site) + " are free");
                }
            }
        }
        return hubs.stream()
                .mapToInt(hub -> (int) (slots(hub) - taken.getOrDefault(hub, 0L)))
                .toArray();
    }

    private int slots(String site) {
        return node(site).slots().orElse(Integer.MAX_VALUE);
    }

    Node node(String site) {
        return network.node(site).orElseThrow();
    }

    /** The hubs that the request allows, in the network's order. */
    public List<String> hubs() {
        return List.copyOf(hubs);
    }

    /** Where a local group runs, in the network's order; nowhere for a global one. */
    public List<String> of(Group group) {
        return List.copyOf(replicas.getOrDefault(group, Set.of()));
    }

    /** The sites whose source the operator reads. */
    public List<String> origins(String operator) {
        return List.copyOf(origins.getOrDefault(operator, Set.of()));
    }

    Set<String> active(String operator) {
        return active.get(operator);
    }

    List<String> notes() {
        return List.copyOf(notes);
    }
}
