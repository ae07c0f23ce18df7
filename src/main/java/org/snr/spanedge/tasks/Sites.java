package org.snr.spanedge.tasks;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.snr.job.DataSink;
import org.snr.job.DataSource;
import org.snr.job.Group;
import org.snr.job.Operator;
import org.snr.job.Stream;
import org.snr.job.StreamGraph;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.NoPlacementException;
import org.snr.placement.NodeNames;
import org.snr.placement.Option;
import org.snr.placement.Problem;
import org.snr.spanedge.ScheduleOptions;

/** The paper's first step: which sites are hubs, where the sources and sinks are, and so where each local group runs. */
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
    /** For each operator, the sites at which it reads each of its sources. */
    private final Map<Operator, Map<DataSource, Set<String>>> origins = new HashMap<>();

    /** For each local operator, the sites where data reaches it. */
    private final Map<Operator, Set<String>> active = new HashMap<>();

    private final Map<DataSink, String> sinks = new HashMap<>();
    private final Map<Operator, String> fixed = new HashMap<>();
    private final String today;

    private final Map<Group, Set<String>> replicas = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** @param serves whether a local group can take a site's sources now */
    public Sites(StreamGraph graph, Problem problem, ScheduleOptions options, BiPredicate<Group, String> serves) {
        this.graph = graph;
        network = problem.network();
        within = options.request().within();
        allowed = network.nodes().stream().filter(problem::allows).map(Node::id).collect(Collectors.toSet());
        for (Node site : network.sites()) {
            sourcesAt(site)
                    .forEach(type -> labelled.computeIfAbsent(type, key -> new ArrayList<>())
                            .add(site.id()));
        }
        findHubs(options.hubs());
        for (Operator operator : graph.operators()) {
            Map<DataSource, Set<String>> own = new HashMap<>();
            operator.sources().forEach(source -> own.put(source, locate(source, operator, serves)));
            origins.put(operator, own);
            operator.site().ifPresent(name -> fixed.put(operator, requireRoom(operator, name)));
            if (operator.isLocal()) {
                active.put(operator, ordered(origins(operator)));
            }
        }
        replicate();
        for (DataSink sink : graph.sinks()) {
            Node site = site("sink " + sink.name(), sink.site());
            if (!options.request().admits(site)) {
                throw new NoPlacementException("sink " + sink.name() + " is at " + name(site.id()) + ", which "
                        + options.request().typed(Option.WITHIN) + " forbids; move the sink, or widen the option");
            }
            sinks.put(sink, site.id());
        }
        today = options.today()
                .map(name -> site("--today", name).id())
                .orElse(graph.sinks().isEmpty() ? null : of(graph.sinks().get(0)));
    }

    /** The source types that the site's label lists. */
    public static Set<String> sourcesAt(Node site) {
        String label = site.labels().get(SOURCES);
        if (label == null) {
            return Set.of();
        }
        Set<String> types = new TreeSet<>(List.of(label.split("[,\\s]+")));
        types.remove("");
        return types;
    }

    private Set<String> ordered(Collection<String> sites) {
        Set<String> ordered = new TreeSet<>(Comparator.comparingInt(network::indexOf));
        ordered.addAll(sites);
        return ordered;
    }

    private Node site(String what, String name) {
        Node node;
        try {
            node = NodeNames.one(network, name);
        } catch (BadInputException e) {
            throw new BadInputException(what + ": " + e.getMessage(), e);
        }
        if (!node.isSite()) {
            throw new BadInputException(what + ": " + name + " only forwards; it is no site");
        }
        return node;
    }

    private String requireRoom(Operator operator, String name) {
        Node site = site(operator.toString(), name);
        if (slots(site.id()) < operator.slots()) {
            throw new NoPlacementException(operator + " must run at " + name(site.id()) + ", where it needs "
                    + operator.slots() + " slots and " + slots(site.id()) + " are free");
        } else if (!allowed.contains(site.id())) {
            throw new NoPlacementException(
                    operator + " must run at " + name(site.id()) + ", which within or exclude forbids");
        }
        return site.id();
    }

    private void findHubs(List<String> named) {
        Set<String> all =
                ordered(named.stream().map(name -> site("--hubs", name).id()).collect(Collectors.toList()));
        boolean needed = graph.groups().stream().anyMatch(group -> !group.isLocal());
        for (Node site : network.sites()) {
            String tier = site.labels().getOrDefault(TIER, "spoke");
            if (!tier.equalsIgnoreCase("hub") && !tier.equalsIgnoreCase("spoke") && named.isEmpty() && needed) {
                throw new BadInputException(
                        "site " + name(site.id()) + " has tier=" + tier + "; a tier is hub or spoke");
            }
            if (tier.equalsIgnoreCase("hub") && named.isEmpty()) {
                all.add(site.id());
            }
        }
        if (all.isEmpty() && needed) {
            throw new BadInputException(
                    "no site of " + network.name() + " is a hub; label some tier=hub, or name them with --hubs");
        }
        all.stream().filter(allowed::contains).forEach(hubs::add);
    }

    /** A listed site that the rules forbid is a contradiction. One found by its label is just not this graph's. */
    private Set<String> locate(DataSource source, Operator operator, BiPredicate<Group, String> serves) {
        boolean listed = !source.sites().isEmpty();
        Group reader = operator.group().orElse(null);
        Set<String> found = ordered(List.of());
        for (String name : listed ? source.sites() : labelled.getOrDefault(source.type(), List.of())) {
            Node site = site("source " + source.type(), name);
            if (allowed.contains(site.id()) && (!operator.isLocal() || reader.mayRunAt(site))) {
                requireInside(source, site);
                if (!operator.isLocal() || serves.test(reader, site.id())) {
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

    private void requireInside(DataSource source, Node site) {
        if (!source.stayWithin().admits(site)) {
            throw new BadInputException("source " + source.type() + " must stay within " + source.stayWithin()
                    + ", but its own site " + name(site.id()) + " is outside"
                    + NodeNames.unknownValue(network, source.stayWithin().labels())
                            .map(cause -> ": " + cause)
                            .orElse("")
                    + "; label the site in the topology or with --sites");
        }
    }

    /** Data stays at its site from one local operator to the next, so each is active wherever its inputs are. */
    private void replicate() {
        Set<Group> fed = new LinkedHashSet<>();
        active.keySet().stream()
                .filter(operator -> !operator.sources().isEmpty())
                .forEach(operator -> fed.add(group(operator)));
        for (boolean grown = true; grown; ) {
            grown = false;
            active.forEach((operator, sites) -> replicas.computeIfAbsent(group(operator), g -> ordered(sites))
                    .addAll(sites));
            for (Stream stream : graph.streams()) {
                Operator from = graph.operator(stream.from()).orElseThrow();
                Operator to = graph.operator(stream.to()).orElseThrow();
                if (from.isLocal() && to.isLocal()) {
                    grown |= active.get(to).addAll(active.get(from));
                    grown |= fed.contains(group(from)) && fed.add(group(to));
                } else if (to.isLocal()) {
                    grown |= active.get(to).addAll(replicas.get(group(to)));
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

    private static Group group(Operator local) {
        return local.group().orElseThrow();
    }

    /** Refuses a graph that would get no data. A local group needs only one of its sources. */
    public void requireSources() {
        Map<Operator, Set<String>> missing = new LinkedHashMap<>();
        Map<Group, Operator> speakers = new HashMap<>();
        for (Operator operator : graph.operators()) {
            for (DataSource source : operator.sources()) {
                if ((operator.isLocal() ? of(group(operator)) : origins(operator, source)).isEmpty()) {
                    Operator first = operator.group()
                            .map(group -> speakers.computeIfAbsent(group, key -> operator))
                            .orElse(operator);
                    missing.computeIfAbsent(first, key -> new TreeSet<>()).add(source.type());
                }
            }
        }
        missing.forEach((operator, types) -> {
            Group group = operator.group().orElse(null);
            String refusal = "no available site has the source " + String.join(" or ", types) + " that "
                    + (group == null ? operator : "group " + group) + " reads";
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
                    + "; label one " + SOURCES + "=" + type + ", or give the source its sites");
        });
    }

    /** An ending for a refusal, if the request or the group asks for a label's value that no node has. */
    private String unknownValue(Group group) {
        return NodeNames.unknownValue(network, within)
                .or(() -> NodeNames.unknownValue(
                        network, group == null ? Map.of() : group.within().labels()))
                .map(cause -> "; " + cause)
                .orElse("");
    }

    public String name(String site) {
        return NodeNames.of(network, site);
    }

    /** By node, the slots that are left once the local groups have theirs. */
    public int[] freeSlots() {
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
        return network.nodes().stream()
                .mapToInt(node -> (int) (slots(node.id()) - taken.getOrDefault(node.id(), 0L)))
                .toArray();
    }

    /** Refuses global groups that plainly have nowhere to go. */
    public void requireRoomAtHubs() {
        long needed = 0;
        for (Group group : graph.groups()) {
            if (!group.isLocal() && hubs.stream().map(this::node).noneMatch(group::mayRunAt)) {
                throw new NoPlacementException(
                        "within or exclude leaves global group " + group + " no hub" + unknownValue(group));
            }
            needed += group.isLocal() ? 0 : group.slots();
        }
        int[] free = freeSlots();
        long atHubs = hubs.stream().mapToLong(hub -> free[network.indexOf(hub)]).sum();
        if (needed > atHubs) {
            throw new NoPlacementException(
                    "the global groups need " + needed + " slots, and the hubs "
                            + hubs.stream().map(this::name).collect(Collectors.toList()) + " have " + atHubs + " free",
                    null,
                    null,
                    true);
        }
    }

    private int slots(String site) {
        return node(site).slots().orElse(Integer.MAX_VALUE);
    }

    private Node node(String site) {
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

    /** The sites at which the operator reads a source. */
    public List<String> origins(Operator operator) {
        return origins.get(operator).values().stream().flatMap(Set::stream).collect(Collectors.toList());
    }

    Set<String> origins(Operator operator, DataSource source) {
        return origins.get(operator).get(source);
    }

    Set<String> active(Operator operator) {
        return active.get(operator);
    }

    /** The id of the operator's {@link Operator#site}. */
    public Optional<String> fixed(Operator operator) {
        return Optional.ofNullable(fixed.get(operator));
    }

    public String of(DataSink sink) {
        return sinks.get(sink);
    }

    /** Where the whole job runs today. */
    public Optional<String> today() {
        return Optional.ofNullable(today);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }
}
