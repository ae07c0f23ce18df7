package org.snr.onos.planning;

import static org.snr.onos.RefusedException.Reason.CONFLICT;
import static org.snr.onos.RefusedException.Reason.OVERTAKEN;
import static org.snr.onos.RefusedException.Reason.UNKNOWN;

import com.codahale.metrics.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snr.engine.Orchestrator;
import org.snr.engine.spec.Notice;
import org.snr.network.Network;
import org.snr.onos.Answer;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.Precondition;
import org.snr.onos.RefusedException;
import org.snr.onos.SearchSize;
import org.snr.onos.SitePair;
import org.snr.onos.capacity.CapacityReader;
import org.snr.onos.capacity.Snapshot;
import org.snr.onos.config.Configuration;
import org.snr.onos.store.PlacementStore;
import org.snr.onos.store.StatusJson;
import org.snr.placement.Placement;
import org.snr.placement.Rebalance;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.planner.Planner;
import org.snr.view.Alternatives;

/**
 * Plans a request on the node that received it, and hands the result to the leader. Planning holds no lock: the leader
 * turns away a plan that another request has overtaken, and it is planned again.
 */
public final class Placer {
    /** Each retry means that another request got through, and only so many run at once. */
    private static final int ATTEMPTS = 50;

    private static final Duration DRIFT_SEARCH = Duration.ofSeconds(1);

    private final PlacementStore store;
    private final CapacityReader reader;
    private final Configuration config;
    private final Supplier<Planner> planner;
    private final Timer planningTime;
    private final BiConsumer<NamedPlacement, String> leader;

    /** @param leader admits a plan in place of the revision that it was made for */
    public Placer(
            PlacementStore store,
            CapacityReader reader,
            Configuration config,
            Supplier<Planner> planner,
            Timer planningTime,
            BiConsumer<NamedPlacement, String> leader) {
        this.store = store;
        this.reader = reader;
        this.config = config;
        this.planner = planner;
        this.planningTime = planningTime;
        this.leader = leader;
    }

    /** @param order null for the stored placement's own */
    private Attempt attempt(String name, Order order, Precondition expected) {
        config.catchUp();
        Snapshot snapshot = new Snapshot(reader, store.all(), name);
        Order asked = order != null
                ? order
                : snapshot.own.orElseThrow(() -> unknown(name)).plan().order();
        expected.check(name, snapshot.own);
        return new Attempt(snapshot, config, store.journal(name), name, asked);
    }

    /** Asks about an order as {@link #place} would see it. */
    public <T> T ask(
            String name, Order order, Function<Request, SearchSize> size, BiFunction<Network, Request, T> question) {
        return attempt(name == null ? unusedName() : name, order, Precondition.NONE)
                .ask(size, question);
    }

    public NamedPlacement stored(String name) {
        return store.get(name).orElseThrow(() -> unknown(name));
    }

    private RefusedException unknown(String name) {
        String names = store.all().stream().map(NamedPlacement::name).collect(Collectors.joining(", "));
        return new RefusedException(
                UNKNOWN,
                "no placement is named " + name + "; " + (names.isEmpty() ? "there is none" : "there are " + names));
    }

    public Answer place(String name, Order order, Precondition expected, boolean dryRun, Search search) {
        JobScheduling scheduling = new JobScheduling(search);
        return submit(dryRun, () -> attempt(name == null ? nameFor(order) : name, order, expected), attempt -> {
            if (attempt.running()
                    .filter(old -> old.plan().order().equals(order))
                    .isPresent()) {
                if (!attempt.engineNeedsTelling()) {
                    return attempt.unchanged();
                }
                return order.graph().isPresent()
                        ? scheduling.placeAgain(attempt)
                        : attempt.complete(attempt.ask(
                                SearchSize::ofPlacement,
                                (network, request) -> attempt.existing().placement()));
            }
            if (!dryRun) {
                attempt.avoidLostSites();
            }
            if (order.graph().isPresent()) {
                return scheduling.place(attempt);
            }
            return attempt.complete(attempt.ask(
                    SearchSize::ofPlacement, (network, request) -> planner.get().place(network, request, search)));
        });
    }

    public Answer adopt(String name, Request request, Placement placement) {
        Order order = Order.parse(request.toOptions());
        return submit(false, () -> attempt(name, order, Precondition.NONE), attempt -> {
            boolean same = attempt.running()
                    .filter(old -> old.plan().order().equals(order)
                            && old.placement().slots().equals(placement.slots())
                            && old.placement().master().equals(placement.master())
                            && pairs(old.placement()).equals(pairs(placement)))
                    .isPresent();
            return same ? attempt.unchanged() : attempt.complete(placement);
        });
    }

    private static Set<SitePair> pairs(Placement placement) {
        return placement.allRoutes().stream().map(SitePair::of).collect(Collectors.toSet());
    }

    /** An adopted placement was chosen by rules that the planner does not know. */
    public boolean canRebalance(NamedPlacement placement) {
        return placement.plan().operators().isPresent()
                || planner.get().strategyNames().contains(placement.placement().strategy());
    }

    public Answer rebalance(String name, Precondition expected, boolean dryRun, Search search) {
        return submit(dryRun, () -> attempt(name, null, expected), attempt -> {
            NamedPlacement placement = attempt.existing();
            if (!placement.isRunning() || !canRebalance(placement)) {
                throw new RefusedException(
                        CONFLICT,
                        placement.isRunning()
                                ? name + " is scheduled by "
                                        + placement.placement().strategy() + ", which moves it"
                                : name + " is " + placement.state());
            }
            if (!dryRun) {
                attempt.avoidLostSites();
            }
            if (placement.plan().operators().isPresent()) {
                return new JobScheduling(search).rebalance(attempt);
            }
            Rebalance move = attempt.rebalance(planner.get(), Function.identity(), search);
            return attempt.advice(move).isPresent() ? attempt.complete(move.placement()) : attempt.unchanged();
        });
    }

    /** What {@link #rebalance} would do, by a short search. */
    public Advice advise(NamedPlacement placement) {
        Attempt attempt = attempt(placement.name(), null, Precondition.NONE);
        UnaryOperator<Request> brief = request -> Alternatives.within(DRIFT_SEARCH, request);
        if (attempt.existing().plan().operators().isPresent()) {
            return new Advice(new JobScheduling(new Search()).advise(attempt, brief), List.of());
        }
        Rebalance move = attempt.rebalance(planner.get(), brief, new Search());
        return new Advice(
                attempt.advice(move), move.current().map(Placement::allRoutes).orElse(List.of()));
    }

    /** The placement that has this very order, or else the first free name. */
    private String nameFor(Order order) {
        return store.all().stream()
                .filter(placement -> placement.plan().order().equals(order))
                .map(NamedPlacement::name)
                .findFirst()
                .orElseGet(this::unusedName);
    }

    private String unusedName() {
        return IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> "placement-" + n)
                .filter(name -> store.get(name).isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private Answer submit(boolean dryRun, Supplier<Attempt> attempts, Function<Attempt, Answer> planning) {
        for (int tries = 1; ; tries++) {
            Timer.Context timer = planningTime.time();
            Attempt attempt = attempts.get();
            Answer planned = planning.apply(attempt);
            timer.stop();
            if (!planned.changed()) {
                return planned;
            }
            NamedPlacement proposed = planned.placement();
            if (dryRun) {
                List<String> notes = new ArrayList<>(planned.notes());
                proposed.plan()
                        .cluster()
                        .ifPresent(cluster -> notes.addAll(
                                Orchestrator.preview(StatusJson.notice(proposed, Notice.Event.PLACED, 1, ""))));
                return new Answer(proposed, false, notes, planned.schedule());
            }
            try {
                leader.accept(proposed, attempt.replaces());
                return new Answer(stored(proposed.name()), true, planned.notes(), planned.schedule());
            } catch (RefusedException e) {
                if (e.reason() != OVERTAKEN || tries == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }
}
