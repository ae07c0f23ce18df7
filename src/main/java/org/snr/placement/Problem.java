package org.snr.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.scoring.Blend;
import org.snr.placement.search.Budget;
import org.snr.placement.search.Goal;
import org.snr.placement.search.Graph;

/** A request read against a network: names resolved, defaults settled, and bad input refused. For one thread. */
public final class Problem {
    private final Network whole;
    private final Network network;
    private final Request request;
    private final Budget budget;
    private final Weights weights;
    private final List<Node> required;
    private final Set<Node> excluded;
    private final List<Node> sources;
    private final List<Node> sinks;
    private final DataRates rates;
    private final List<Node> candidates = new ArrayList<>();
    private final RouteTrees trees;

    private Problem(Network whole, Request request, Budget budget) {
        this.whole = whole;
        if (request.has(Option.SURVIVE) && whole.routesDirectly()) {
            throw new BadInputException(request.typed(Option.SURVIVE) + " needs ways round a link, and the nodes of "
                    + whole.name() + " do not relay");
        }
        network = request.has(Option.SURVIVE) ? SurvivingLinks.of(whole, request) : whole;
        this.request = request;
        this.budget = budget;
        weights = request.weights().orElseGet(() -> Weights.defaultFor(whole));
        trees = new RouteTrees(network, request, routing(), budget::charge);
        checkCriteria();
        checkLabels();
        required = NodeNames.resolve(network, request.required(), false);
        excluded = new HashSet<>(NodeNames.resolve(network, request.excluded(), false));
        sources = NodeNames.resolve(network, request.sources(), true);
        sinks = NodeNames.resolve(network, request.sinks(), true);
        rates = DataRates.of(network, request);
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

    public Problem with(Request other) {
        budget.charge(4L * network.nodes().size());
        return new Problem(whole, other, budget);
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
        for (Set<String> asked :
                List.of(request.within().keySet(), request.spread().keySet())) {
            for (String label : asked) {
                if (network.nodes().stream().noneMatch(node -> node.labels().containsKey(label))) {
                    Set<String> known = new TreeSet<>();
                    network.nodes().forEach(node -> known.addAll(node.labels().keySet()));
                    throw new BadInputException("no node of " + network.name() + " has the label " + label
                            + (known.isEmpty() ? ", or any other" : "; the labels are " + String.join(", ", known)));
                }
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

    /** Under {@code --survive}, without the links that have no way round. */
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
        return request.routingOn(network);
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

    public DataRates rates() {
        return rates;
    }

    /** The route of least delay that keeps the request's constraints. */
    public Optional<Route> route(String from, String to) {
        return Optional.ofNullable(
                trees.shortest(from, to, false, Goal.DELAY, request.floorMbps(), request.ceilingMs()));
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

    public Graph graph() {
        return trees.graph();
    }

    public RouteTrees trees() {
        return trees;
    }

    /** The positions in the network, by which the search knows nodes. */
    public int[] numbers(List<Node> nodes) {
        return nodes.stream().mapToInt(node -> network.indexOf(node.id())).toArray();
    }

    public List<String> ids(int[] numbers) {
        return Arrays.stream(numbers)
                .mapToObj(number -> network.nodes().get(number).id())
                .collect(Collectors.toList());
    }

    /** By position: the nodes that are no candidates, and these sites. */
    public boolean[] relays(int... sites) {
        boolean[] relays = new boolean[network.nodes().size()];
        Arrays.fill(relays, true);
        Arrays.stream(numbers(candidates)).forEach(candidate -> relays[candidate] = false);
        Arrays.stream(sites).forEach(site -> relays[site] = true);
        return relays;
    }

    /** What a site gives to {@code --slots}. */
    public static int capacity(Node site) {
        return site.slots().orElse(1);
    }

    public Blend blend(int workers) {
        return new Blend(workers, sources.size() + sinks.size(), request.dataShare());
    }

    public String name(Node node) {
        return NodeNames.of(network, node.id());
    }
}
