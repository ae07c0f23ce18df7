package org.snr.placement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.search.Budget;
import org.snr.placement.search.Graph;
import org.snr.placement.search.Limits;
import org.snr.placement.search.Model;
import org.snr.placement.search.Rule;
import org.snr.placement.search.Traffic;

/** A request read against a network: names resolved, defaults settled, and bad input refused. For one thread. */
public final class Problem {
    /** A placement holds a route for each ordered pair, so its size grows with the square of this. */
    static final int MOST_WORKERS = 500;

    private final Network network;
    private final Request request;
    private final Budget budget;
    private final Weights weights;
    private final List<Node> required;
    private final Set<Node> excluded;
    private final List<Node> sources;
    private final List<Node> sinks;
    private final List<Node> candidates = new ArrayList<>();
    private Graph graph;
    private Router router;

    Problem(Network network, Request request, Budget budget) {
        this.network = network;
        this.request = request;
        this.budget = budget;
        weights = request.weights().orElseGet(() -> Weights.defaultFor(network));
        checkCriteria();
        checkLabels();
        required = NodeNames.resolve(network, request.required(), false);
        excluded = new HashSet<>(NodeNames.resolve(network, request.excluded(), false));
        sources = NodeNames.resolve(network, request.sources(), true);
        sinks = NodeNames.resolve(network, request.sinks(), true);
        checkRequired();
        int slotsEach = request.slotsPerWorker();
        for (Node node : network.nodes()) {
            if (allows(node) && node.slots().orElse(slotsEach) >= slotsEach) {
                candidates.add(node);
            }
        }
    }

    /**
     * Reads the request, whose time limit starts now.
     *
     * @throws BadInputException if it names what the network does not have
     */
    public static Problem of(Network network, Request request, Search search) {
        return new Problem(network, request, search.budget(request.timeLimit()));
    }

    Problem with(Request other) {
        budget.charge(4L * network.nodes().size());
        return new Problem(network, other, budget);
    }

    private void checkCriteria() {
        if (network.links().isEmpty()) {
            return;
        }
        for (Criterion criterion : weights.criteria()) {
            if (!network.has(criterion)) {
                throw new BadInputException("no link of " + network.name() + " has a " + criterion
                        + (request.has(Option.WEIGHTS)
                                ? ", so it can have no weight; leave it out of " + Option.WEIGHTS
                                : "; give the links one, or weight another criterion with " + Option.WEIGHTS));
            }
        }
        for (Option option : List.of(Option.MAX_DELAY, Option.MIN_BANDWIDTH, Option.RATE)) {
            Criterion criterion = option == Option.MAX_DELAY ? Criterion.DELAY : Criterion.BANDWIDTH;
            if (request.has(option) && !network.has(criterion)) {
                throw new BadInputException(request.typed(option) + " cannot be kept: no link of " + network.name()
                        + " has a " + criterion);
            }
        }
    }

    private void checkLabels() {
        Set<String> asked = new TreeSet<>(request.within().keySet());
        asked.addAll(request.spread().keySet());
        if (asked.isEmpty()) {
            return;
        }
        Set<String> known = new TreeSet<>();
        network.nodes().forEach(node -> known.addAll(node.labels().keySet()));
        for (String label : asked) {
            if (!known.contains(label)) {
                throw new BadInputException("no node of " + network.name() + " has the label " + label
                        + (known.isEmpty() ? ", or any other" : "; the labels are " + String.join(", ", known)));
            }
        }
    }

    private void checkRequired() {
        for (Node node : required) {
            if (!node.isSite()) {
                throw new BadInputException(name(node) + " is required, but it only forwards and can host no worker");
            }
            if (excluded.contains(node)) {
                throw new BadInputException(name(node) + " is both required and excluded");
            }
        }
        Option size = request.has(Option.SLOTS) ? Option.SLOTS : Option.WORKERS;
        if (required.size() > request.slots().orElse(request.workers().orElse(Integer.MAX_VALUE))) {
            throw new BadInputException(
                    required.size() + " sites are required, which is more than " + request.typed(size));
        }
    }

    public Network network() {
        return network;
    }

    public Request request() {
        return request;
    }

    /** The request's, or else the network's default. */
    public Weights weights() {
        return weights;
    }

    /** The request's, or else the network's default. */
    public Routing routing() {
        return routingFor(network, request);
    }

    static Routing routingFor(Network network, Request request) {
        return request.routing().orElse(network.routesDirectly() ? Routing.DIRECT : Routing.ANY);
    }

    /** Whether the node is a site that {@code --within} and {@code --exclude} allow, whatever its slots. */
    public boolean allows(Node node) {
        return node.isSite() && request.admits(node) && !excluded.contains(node);
    }

    /** The allowed sites with enough free slots, in input order. */
    public List<Node> candidates() {
        return Collections.unmodifiableList(candidates);
    }

    public List<Node> required() {
        return Collections.unmodifiableList(required);
    }

    public List<Node> sources() {
        return Collections.unmodifiableList(sources);
    }

    public List<Node> sinks() {
        return Collections.unmodifiableList(sinks);
    }

    /** The route of least delay that keeps the request's constraints. */
    public Optional<Route> route(String from, String to) {
        if (router == null) {
            router = Router.of(this, Weights.only(Criterion.DELAY), Ideals.NONE);
        }
        return router.route(from, to);
    }

    /**
     * Whether it is time to answer with the best so far.
     *
     * @throws java.util.concurrent.CancellationException if the search was cancelled
     */
    public boolean isOutOfTime() {
        return budget.isSpent();
    }

    public Budget budget() {
        return budget;
    }

    Graph graph() {
        if (graph == null) {
            graph = graphFor(network, request, routing(), budget::charge);
        }
        return graph;
    }

    static Graph graphFor(Network network, Request request, Routing routing, LongConsumer meter) {
        boolean[] usable = new boolean[network.nodes().size()];
        for (int node = 0; node < usable.length; node++) {
            usable[node] = request.admits(network.nodes().get(node));
        }
        return Graph.of(network, usable, routing == Routing.DIRECT, meter);
    }

    int[] numbers(List<Node> nodes) {
        int[] numbers = new int[nodes.size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = network.indexOf(nodes.get(i).id());
        }
        return numbers;
    }

    List<String> ids(int[] numbers) {
        List<String> ids = new ArrayList<>();
        for (int number : numbers) {
            ids.add(network.nodes().get(number).id());
        }
        return ids;
    }

    /** What a site gives to {@code --slots}. */
    static int capacity(Node site) {
        return site.slots().orElse(1);
    }

    Blend blend(int workers) {
        return new Blend(workers, sources.size() + sinks.size(), request.dataShare());
    }

    /** The search's view for so many workers; empty if it is plain that they cannot be placed. */
    Optional<Model> model(int workers) {
        if (workers > candidates.size() || workers < required.size() || !candidates.containsAll(required)) {
            return Optional.empty();
        }
        List<Node> optional = new ArrayList<>(candidates);
        optional.removeAll(new HashSet<>(required));
        Blend blend = blend(workers);
        Traffic traffic =
                new Traffic(numbers(sources), numbers(sinks), blend.perPair(), blend.perDataPair(), blend.dataShare());
        Limits limits = new Limits(request.floorMbps(), request.ceilingMs(), request.ceilingMs());
        return Optional.of(new Model(graph(), workers, numbers(required), numbers(optional), rules(), traffic, limits));
    }

    private List<Rule> rules() {
        List<Rule> rules = new ArrayList<>();
        List<Node> nodes = network.nodes();
        if (request.slots().isPresent()) {
            int need = request.slots().getAsInt();
            rules.add(Rule.quota(
                    nodes.stream()
                            .mapToInt(node -> Math.min(need, capacity(node)))
                            .toArray(),
                    need));
        }
        for (Map.Entry<String, Integer> spread : request.spread().entrySet()) {
            Map<String, Integer> groups = new HashMap<>();
            int[] group = new int[nodes.size()];
            for (int node = 0; node < group.length; node++) {
                String value = nodes.get(node).labels().get(spread.getKey());
                group[node] = value == null ? -1 : groups.computeIfAbsent(value, fresh -> groups.size());
            }
            rules.add(Rule.spread(group, spread.getValue()));
        }
        return rules;
    }

    /** The constraint that these sites break whatever their routes, in words. */
    Optional<String> objection(List<Node> sites) {
        for (Node site : sites) {
            if (!candidates.contains(site)) {
                return Optional.of(whyNoCandidate(site));
            }
        }
        for (Node site : required) {
            if (!sites.contains(site)) {
                return Optional.of("the required site " + name(site) + " is not among them");
            }
        }
        for (Map.Entry<String, Integer> spread : request.spread().entrySet()) {
            Set<String> values = NodeNames.values(sites, spread.getKey());
            if (values.size() < spread.getValue()) {
                return Optional.of(Option.SPREAD + " asks for " + spread.getValue() + " values of " + spread.getKey()
                        + ", and they have " + values.size());
            }
        }
        long slots = sites.stream().mapToLong(Problem::capacity).sum();
        return slots < request.slots().orElse(0)
                ? Optional.of("they have " + slots + " free slots, too few for " + request.typed(Option.SLOTS))
                : Optional.empty();
    }

    String name(Node node) {
        return NodeNames.of(network, node.id());
    }

    String whyNoCandidate(Node node) {
        if (!node.isSite()) {
            return name(node) + " only forwards";
        }
        if (!request.admits(node)) {
            return name(node) + " is outside " + request.typed(Option.WITHIN);
        }
        return excluded.contains(node)
                ? name(node) + " is excluded"
                : name(node) + " has " + capacity(node) + " free slots, and a worker needs " + request.slotsPerWorker();
    }
}
