package org.snr.onos.control;

import static org.snr.onos.RefusedException.Reason.CONFLICT;
import static org.snr.onos.RefusedException.Reason.FAILED;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.snr.engine.Cluster;
import org.snr.engine.EngineException;
import org.snr.engine.Offer;
import org.snr.engine.Orchestrator;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.onos.Allowance;
import org.snr.onos.Answer;
import org.snr.onos.Drift;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.RefusedException;
import org.snr.onos.topology.View;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Placement;
import org.snr.placement.Planner;
import org.snr.placement.Rebalance;
import org.snr.placement.Request;
import org.snr.placement.Search;

/** One planning of one order, on the network and the placements of one moment. */
final class Attempt {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

    private final Context context;
    private final String name;
    private final Order order;
    private final List<NamedPlacement> placements;
    private final View view;
    private final Proposal proposal;
    private final Optional<Cluster> cluster;
    private Optional<Offer> offer = Optional.empty();

    Attempt(Context context, String name, Order order) {
        if (!NAME.matcher(name).matches()) {
            throw new BadInputException(
                    "a placement's name is up to 64 letters, digits, dots, dashes and underscores, not " + name);
        }
        this.context = context;
        placements = context.store.all();
        view = context.survey.view(placements);
        this.name = name;
        this.order = order;
        proposal = new Proposal(
                name,
                view,
                context.survey.ledger(view, placements),
                placements,
                context.config.settings().clearGain());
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
        Map<String, Cluster> known = context.config.clusters();
        return Optional.ofNullable(known.get(wanted))
                .or(() -> running().flatMap(old -> old.plan().cluster()))
                .orElseThrow(() -> new BadInputException("unknown cluster " + wanted + "; apps/org.snr/clusters has "
                        + (known.isEmpty() ? "none" : String.join(", ", known.keySet()))));
    }

    Optional<NamedPlacement> running() {
        return placements.stream()
                .filter(placement -> placement.name().equals(name) && placement.isRunning())
                .findFirst();
    }

    /** Puts a question to the planner, about what the cluster can take. */
    <T> T ask(BiFunction<Network, Request, T> question) {
        view.requireClearSites();
        offer = cluster.map(this::offer);
        try {
            return question.apply(offer.map(Offer::network).orElse(proposal.free()), order.request());
        } catch (NoPlacementException e) {
            if (view.problems().isEmpty()) {
                throw e;
            }
            throw new NoPlacementException(
                    e.getMessage() + "; " + view.problems().get(0),
                    e.binding().orElse(null),
                    e.nearest().orElse(null),
                    e.proven());
        }
    }

    private Offer offer(Cluster target) {
        Network network = proposal.free();
        Map<String, String> addresses = new HashMap<>();
        network.nodes().forEach(node -> view.endpoint(node.id())
                .ifPresent(host -> addresses.put(node.id(), host.ip().toString())));
        try {
            return Orchestrator.offer(
                    target,
                    order.job(),
                    network,
                    addresses,
                    context.store.journal(name).read());
        } catch (EngineException e) {
            throw new RefusedException(FAILED, e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the request was cancelled");
        }
    }

    /** The gain that counts is the app's, or the order's own where that is less. */
    private double clearGain() {
        return Math.min(
                context.config.settings().clearGain(), order.autoRebalanceGain().orElse(1.0));
    }

    Rebalance rebalance(Planner planner, Function<Request, Request> adjust, Search search) {
        List<String> workers = running().orElseThrow().placement().workers();
        return ask((network, request) ->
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
        Allowance.PLACEMENT.checkRoutes(chosen.allRoutes().size());
        offer.ifPresent(taken -> taken.check(chosen.workers()));
        List<String> peers = offer.map(Offer::peers).orElse(List.of());
        return new Answer(proposal.complete(order, cluster, chosen, peers), true, view.problems());
    }

    Answer unchanged() {
        return new Answer(running().orElseThrow(), false, List.of());
    }
}
