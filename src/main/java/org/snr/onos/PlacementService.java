package org.snr.onos;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.onosproject.event.ListenerService;
import org.snr.engine.Report;
import org.snr.network.Network;
import org.snr.placement.Outcome;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.Tradeoffs;
import org.snr.placement.planner.Planner;

/**
 * Places stream-processing workers and keeps their traffic steered. Any node of an ONOS cluster takes any call.
 *
 * <p>The calls that change something block until the switches have answered, so make none from an event thread. One
 * that fails has changed nothing, and throws a {@link org.snr.network.BadInputException}, a {@link
 * org.snr.placement.NoPlacementException} or a {@link RefusedException}, with one line for the user.
 */
public interface PlacementService extends ListenerService<PlacementEvent, PlacementListener> {
    /**
     * Chooses the workers and steers their traffic. The cluster's master is told afterwards, in the background.
     *
     * @param name a name in use changes that placement, unless the order is the same; null lets the service choose
     */
    default Answer place(String name, Order order, Search search) {
        return place(name, order, Precondition.NONE, search);
    }

    /** The same, if the name still stands for what the caller expects. */
    Answer place(String name, Order order, Precondition expected, Search search);

    /** What {@link #place} would do. */
    default Answer dryRun(String name, Order order, Search search) {
        return dryRun(name, order, Precondition.NONE, search);
    }

    Answer dryRun(String name, Order order, Precondition expected, Search search);

    /** Steers a placement that was planned elsewhere: each of its routes, and the way back, within the request. */
    Answer adopt(String name, Request request, Placement placement);

    /** Moves as few workers as it takes to come near the best placement, if that is clearly better. */
    default Answer rebalance(String name, boolean dryRun, Search search) {
        return rebalance(name, Precondition.NONE, dryRun, search);
    }

    Answer rebalance(String name, Precondition expected, boolean dryRun, Search search);

    /**
     * Stops what was started for the placement, and removes the rules that no other placement needs.
     *
     * @param force forgets the placement without telling or stopping anything
     */
    default void remove(String name, boolean force) {
        remove(name, Precondition.NONE, force);
    }

    default void remove(String name, Precondition expected, boolean force) {
        remove(name, expected, Removal.of(force, false));
    }

    /** Returns where the job's state is, if it was saved. */
    Optional<String> remove(String name, Precondition expected, Removal how);

    /**
     * Waits until the master has been told of the answer's change, and hands on each new line of its report. It throws
     * if the engine could not follow; a webhook's failure shows only in the report.
     */
    Answer awaitMaster(Answer answer, Consumer<String> progress);

    /** By name. */
    List<NamedPlacement> placements();

    Optional<NamedPlacement> find(String name);

    /** The placement of this name, or a refusal that lists the names. */
    NamedPlacement get(String name);

    /** How far the placement's cluster has been told, started or stopped. */
    Report report(String name);

    NetworkStatus status();

    /** The network of {@link #status()}. */
    default Network network() {
        return status().network();
    }

    /** The figures of the named sites. */
    Placement score(Request request, List<String> sites, Search search);

    /** Every strategy's answer to the request. */
    List<Outcome> compare(Request request, Search search);

    Tradeoffs tradeoffs(Request request, Search search);

    /** Puts another question about {@link #network()}, as one of the limited number of searches that may run at once. */
    <T> T plan(SearchSize size, Function<Network, T> question);

    /**
     * Asks the planner about an order, as {@link #place} would see it: only its cluster's sites, and with what the placement
     * of this name holds counted as free.
     *
     * @param name null for a new placement
     */
    <T> T plan(String name, Order order, Function<Request, SearchSize> size, Question<T> question);

    /** Something to ask the planner. */
    @FunctionalInterface
    interface Question<T> {
        T ask(Planner planner, Network network, Request request);
    }

    List<String> strategies();

    Set<String> clusters();
}
