package org.snr.onos.planning;

import static org.snr.onos.RefusedException.Reason.CONFLICT;
import static org.snr.onos.RefusedException.Reason.FAILED;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.snr.engine.Offer;
import org.snr.engine.Orchestrator;
import org.snr.engine.Report;
import org.snr.engine.graph.JobOutline;
import org.snr.engine.graph.OperatorPlan;
import org.snr.engine.graph.PinnedJob;
import org.snr.engine.host.EngineException;
import org.snr.engine.journal.Journal;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Notice;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.onos.Answer;
import org.snr.onos.Drift;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.RefusedException;
import org.snr.onos.SearchSize;
import org.snr.onos.capacity.Snapshot;
import org.snr.onos.config.Configuration;
import org.snr.onos.store.StatusJson;
import org.snr.onos.topology.View;
import org.snr.placement.NoPlacementException;
import org.snr.placement.NodeNames;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Rebalance;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.planner.Planner;

/** One planning of one order, on the network and the placements of one moment. */
final class Attempt {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

    private static final int PROBLEMS_NAMED = 3;

    private final Configuration config;
    private final Journal journal;
    private final String name;
    private final Order order;
    private final Optional<NamedPlacement> existing;
    private final Snapshot snapshot;
    private final View view;
    private final Proposal proposal;
    private final Optional<Cluster> cluster;
    private Optional<Offer> offer = Optional.empty();
    private boolean avoidsLostSites;

    Attempt(Snapshot snapshot, Configuration config, Journal journal, String name, Order order) {
        if (!NAME.matcher(name).matches()) {
            throw new BadInputException(
                    "a placement's name is up to 64 letters, digits, dots, dashes and underscores, not " + name);
        }
        this.config = config;
        this.journal = journal;
        existing = snapshot.own;
        this.snapshot = snapshot;
        view = snapshot.view;
        this.name = name;
        this.order = order;
        proposal = new Proposal(name, snapshot, config.settings().clearGain());
        running()
                .filter(old -> !old.plan().order().cluster().equals(order.cluster()))
                .ifPresent(old -> {
                    throw new RefusedException(
                            CONFLICT,
                            name + " runs "
                                    + old.plan()
                                            .order()
                                            .cluster()
                                            .map(on -> "on cluster " + on)
                                            .orElse("with no cluster")
                                    + ", and that cannot change; remove it first");
                });
        cluster = order.cluster().map(this::cluster);
    }

    private Cluster cluster(String wanted) {
        Map<String, Cluster> known = config.clusters();
        return Optional.ofNullable(known.get(wanted))
                .or(() -> running().flatMap(old -> old.plan().cluster()))
                .orElseThrow(() -> new BadInputException("unknown cluster " + wanted + "; apps/org.snr/clusters has "
                        + (known.isEmpty() ? "none" : String.join(", ", known.keySet()))));
    }

    /** For an order that names one. */
    Cluster cluster() {
        return cluster.orElseThrow();
    }

    Report report() {
        return Report.of(journal.read());
    }

    NamedPlacement existing() {
        return existing.orElseThrow();
    }

    /** The revision that this attempt would follow; empty for a new placement. */
    String replaces() {
        return existing.map(NamedPlacement::revision).orElse("");
    }

    Optional<NamedPlacement> running() {
        return existing.filter(NamedPlacement::isRunning);
    }

    /** Asks the hosts of the placement's daemons first. Advice does not, so that no job moves by itself over SSH's faults. */
    void avoidLostSites() {
        avoidsLostSites = true;
    }

    /** Whether the running placement's engine is down, or no longer what its cluster's configuration and jar say. */
    boolean engineNeedsTelling() {
        NamedPlacement old = running().orElseThrow();
        if (!old.hasEngine() || old.isBusy()) {
            return false;
        }
        Notice now = StatusJson.notice(old, cluster(), Notice.Event.MOVED, 0, "");
        return old.state() == NamedPlacement.State.DEGRADED || !Orchestrator.isDeployed(now, journal.read());
    }

    /** Puts a question to the planner, about what the cluster can take. */
    <T> T ask(Function<Request, SearchSize> size, BiFunction<Network, Request, T> question) {
        Request request = request();
        Network free = snapshot.forSearch(size.apply(request));
        offer = cluster.map(target -> offer(target, free));
        try {
            return question.apply(offer.map(Offer::network).orElse(free), request);
        } catch (NoPlacementException e) {
            if (view.problems().isEmpty()) {
                throw e;
            }
            throw new NoPlacementException(
                    e.getMessage() + "; "
                            + view.problems().stream().limit(PROBLEMS_NAMED).collect(Collectors.joining("; ")),
                    e.binding().orElse(null),
                    e.nearest().orElse(null),
                    e.proven());
        }
    }

    /** A site that the placement has excluded all along may have gone since. It must not stand in the way of a change. */
    private Request request() {
        List<String> before =
                running().map(old -> old.plan().order().request().excluded()).orElse(List.of());
        return order.request()
                .with(
                        Option.EXCLUDE,
                        order.request().excluded().stream()
                                .filter(site -> !before.contains(site) || exists(site))
                                .toArray(String[]::new));
    }

    private boolean exists(String site) {
        try {
            return !NodeNames.resolve(view.network(), List.of(site), false).isEmpty();
        } catch (BadInputException unknown) {
            return false;
        }
    }

    private Map<String, String> addresses() {
        Map<String, String> addresses = new HashMap<>();
        snapshot.free
                .nodes()
                .forEach(node -> view.endpoint(node.id())
                        .ifPresent(host -> addresses.put(node.id(), host.ip().toString())));
        return addresses;
    }

    private Offer offer(Cluster target, Network network) {
        return onHosts(() -> {
            ObjectNode started = journal.read();
            Network usable = avoidsLostSites ? Orchestrator.withoutLostSites(network, started) : network;
            return Orchestrator.offer(target, order.job(), usable, addresses(), started);
        });
    }

    /** Has the cluster's engine read the job of an order with {@code --reads}. */
    JsonNode describeJob() {
        return onHosts(() ->
                Orchestrator.describe(cluster(), order.job(), order.graph().orElseThrow(), snapshot.free, addresses()));
    }

    JobOutline outline(JsonNode described, UnaryOperator<Request> adjust) {
        return new JobOutline(
                name, described, order.with(adjust.apply(request())).graph().orElseThrow());
    }

    /** Work that contacts the cluster's hosts. */
    private interface HostCall<T> {
        T run() throws EngineException, InterruptedException;
    }

    private static <T> T onHosts(HostCall<T> work) {
        try {
            return work.run();
        } catch (EngineException e) {
            throw new RefusedException(FAILED, e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the request was cancelled");
        }
    }

    /** The gain that counts is the app's, or the order's own where that is less. */
    double clearGain() {
        return Math.min(config.settings().clearGain(), order.autoRebalanceGain().orElse(1.0));
    }

    Rebalance rebalance(Planner planner, Function<Request, Request> adjust, Search search) {
        List<String> workers = running().orElseThrow().placement().workers();
        return ask(
                SearchSize::ofPlacement,
                (network, request) ->
                        planner.rebalance(network, adjust.apply(request), workers, clearGain() / 2, search));
    }

    Optional<Drift> advice(Rebalance move) {
        List<String> joining = new ArrayList<>(move.placement().workers());
        joining.removeAll(running().orElseThrow().placement().workers());
        Optional<Double> score = move.current().map(Placement::score).filter(Double::isFinite);
        if ((move.leaving().isEmpty() && joining.isEmpty())
                || score.filter(now -> 1 - move.bestScore() / now < clearGain()).isPresent()) {
            return Optional.empty();
        }
        OptionalInt gain = score.map(now -> OptionalInt.of(
                        (int) Math.round(100 * (1 - move.placement().score() / now))))
                .orElse(OptionalInt.empty());
        return Optional.of(new Drift(gain, move.leaving(), joining));
    }

    Answer complete(Placement chosen) {
        return complete(chosen, Optional.empty());
    }

    Answer pin(PinnedJob job) {
        Answer answer = complete(job.placement, Optional.of(job.plan));
        return new Answer(answer.placement(), true, answer.notes(), job.lines());
    }

    Answer complete(Placement chosen, Optional<OperatorPlan> operators) {
        SearchSize.ofRoutes(order.request(), chosen.allRoutes().size()).check(snapshot.free);
        offer.ifPresent(taken -> taken.check(chosen.workers()));
        List<String> peers = offer.map(Offer::peers).orElse(List.of());
        List<String> notes = new ArrayList<>(view.problems());
        running().filter(old -> !old.plan().order().equals(order)).ifPresent(old -> notes.add(replacing(old)));
        return new Answer(proposal.complete(order, cluster, chosen, operators, peers), true, notes);
    }

    /** Somebody else may have used the name. */
    private String replacing(NamedPlacement old) {
        Map<String, List<String>> was = old.plan().order().toOptions();
        Map<String, List<String>> now = order.toOptions();
        String dropped = typed(was, now);
        String added = typed(now, was);
        return "This replaces " + name + " on "
                + String.join(", ", old.placement().workers()) + "."
                + (dropped.isEmpty() ? "" : " It drops " + dropped + ".")
                + (added.isEmpty() ? "" : " It adds " + added + ".");
    }

    private static String typed(Map<String, List<String>> options, Map<String, List<String>> unlessIn) {
        return options.keySet().stream()
                .filter(key -> !options.get(key).equals(unlessIn.get(key)))
                .map(key -> "--" + key + " " + String.join(",", options.get(key)))
                .collect(Collectors.joining(" "));
    }

    Answer unchanged() {
        return new Answer(running().orElseThrow(), false, List.of());
    }
}
