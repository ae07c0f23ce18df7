package org.snr.onos.control;

import static org.snr.onos.RefusedException.Reason.CONFLICT;
import static org.snr.onos.RefusedException.Reason.OVERTAKEN;
import static org.snr.onos.RefusedException.Reason.UNKNOWN;

import com.codahale.metrics.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snr.engine.Orchestrator;
import org.snr.engine.spec.Notice;
import org.snr.onos.Answer;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.Precondition;
import org.snr.onos.RefusedException;
import org.snr.onos.SearchSize;
import org.snr.onos.SitePair;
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
final class Placer {
    /** Each retry means that another request got through, and only so many run at once. */
    private static final int ATTEMPTS = 50;

    private static final Duration DRIFT_SEARCH = Duration.ofSeconds(1);

    private final Context context;
    private final Leader leader;
    private final Supplier<Planner> planner;

    Placer(Context context, Leader leader, Supplier<Planner> planner) {
        this.context = context;
        this.leader = leader;
        this.planner = planner;
    }

    NamedPlacement stored(String name) {
        return context.store.get(name).orElseThrow(() -> {
            List<String> names =
                    context.store.all().stream().map(NamedPlacement::name).collect(Collectors.toList());
            return new RefusedException(
                    UNKNOWN,
                    "no placement is named " + name + "; "
                            + (names.isEmpty() ? "there is none" : "there are " + String.join(", ", names)));
        });
    }

    Answer place(String name, Order order, Precondition expected, boolean dryRun, Search search) {
        return submit(
                dryRun, () -> new Attempt(context, name == null ? nameFor(order) : name, order, expected), attempt -> {
                    if (attempt.running()
                            .filter(old -> old.plan().order().equals(order))
                            .isPresent()) {
                        return attempt.unchanged();
                    }
                    return attempt.complete(attempt.ask(SearchSize::ofPlacement, (network, request) -> planner.get()
                            .place(network, request, search)));
                });
    }

    Answer adopt(String name, Request request, Placement placement) {
        Order order = Order.parse(request.toOptions());
        return submit(false, () -> new Attempt(context, name, order, Precondition.NONE), attempt -> {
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
    boolean canRebalance(NamedPlacement placement) {
        return planner.get().strategyNames().contains(placement.placement().strategy());
    }

    Answer rebalance(String name, Precondition expected, boolean dryRun, Search search) {
        return submit(dryRun, () -> new Attempt(context, stored(name), expected), attempt -> {
            NamedPlacement placement = attempt.existing();
            if (!placement.isRunning() || !canRebalance(placement)) {
                throw new RefusedException(
                        CONFLICT,
                        placement.isRunning()
                                ? name + " is scheduled by "
                                        + placement.placement().strategy() + ", which moves it"
                                : name + " is " + placement.state());
            }
            Rebalance move = attempt.rebalance(planner.get(), Function.identity(), search);
            return attempt.advice(move).isPresent() ? attempt.complete(move.placement()) : attempt.unchanged();
        });
    }

    /** What {@link #rebalance} would do, by a short search. */
    Advice advise(NamedPlacement placement) {
        Attempt attempt = new Attempt(context, placement, Precondition.NONE);
        Rebalance move =
                attempt.rebalance(planner.get(), request -> Alternatives.within(DRIFT_SEARCH, request), new Search());
        return new Advice(
                attempt.advice(move), move.current().map(Placement::allRoutes).orElse(List.of()));
    }

    /** The placement that has this very order, or else the first free name. */
    private String nameFor(Order order) {
        return context.store.all().stream()
                .filter(placement -> placement.plan().order().equals(order))
                .map(NamedPlacement::name)
                .findFirst()
                .orElseGet(this::unusedName);
    }

    String unusedName() {
        return IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> "placement-" + n)
                .filter(name -> context.store.get(name).isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private Answer submit(boolean dryRun, Supplier<Attempt> attempts, Function<Attempt, Answer> planning) {
        for (int tries = 1; ; tries++) {
            Timer.Context timer = context.meters.planning.time();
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
                                Orchestrator.preview(Notifier.notice(proposed, Notice.Event.PLACED, 1, ""))));
                return new Answer(proposed, false, notes);
            }
            try {
                leader.admit(proposed, attempt.replaces());
                return new Answer(stored(proposed.name()), true, planned.notes());
            } catch (RefusedException e) {
                if (e.reason() != OVERTAKEN || tries == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }
}
