package org.snr.spanedge.scheduler;

import java.util.function.BiPredicate;
import java.util.function.Function;
import org.snr.job.Group;
import org.snr.job.StreamGraph;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Option;
import org.snr.placement.Problem;
import org.snr.placement.Search;
import org.snr.placement.search.Budget;
import org.snr.spanedge.Objective;
import org.snr.spanedge.ScheduleOptions;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.result.ScheduleFrontier;
import org.snr.spanedge.tasks.LocatedJob;
import org.snr.spanedge.tasks.Sites;

/**
 * Chooses where each operator of a job runs, whether it is split, and each stream's route; see docs/jobs.md.
 *
 * <p>Wrong input is a {@link BadInputException}, and a job that does not fit a {@link NoPlacementException}.
 */
public final class Scheduler {
    private Scheduler() {}

    /** The paper's first step alone. It refuses a graph whose sources are nowhere. */
    public static Sites locate(StreamGraph graph, Network network, ScheduleOptions options) {
        Sites sites = survey(graph, network, options);
        sites.requireSources();
        return sites;
    }

    /** The first step alone, for a running graph, whose sources may come and go. */
    public static Sites survey(StreamGraph graph, Network network, ScheduleOptions options) {
        return new Sites(graph, options.on(network, graph, new Search()), options, (group, site) -> true);
    }

    /** The most streams that a schedule of this job can have between sites, each with a route. */
    public static int mostRoutes(StreamGraph graph, Network network, ScheduleOptions options) {
        return new LocatedJob(graph, options.on(network, graph, new Search()), options, (group, site) -> true)
                .openTransfers()
                .size();
    }

    /** The schedule for a job that does not run yet. */
    public static Schedule plan(StreamGraph graph, Network network, ScheduleOptions options) {
        return plan(graph, network, options, new Search());
    }

    /** The same, under a search that the caller can watch and end. */
    public static Schedule plan(StreamGraph graph, Network network, ScheduleOptions options, Search search) {
        return run(graph, network, options, search, job -> plan(job, true));
    }

    /** The same without {@link Schedule#rateRanges}, each of which takes some more searches. */
    public static Schedule best(StreamGraph graph, Network network, ScheduleOptions options, Search search) {
        return run(graph, network, options, search, job -> plan(job, false));
    }

    private static Schedule plan(LocatedJob job, boolean withRanges) {
        return job.options.objective(job.graph) == Objective.SCORE
                ? new ScorePlanning(job).plan()
                : new BillPlanning(job).plan(withRanges);
    }

    /** Every choice between bill and latency. */
    public static ScheduleFrontier tradeoffs(
            StreamGraph graph, Network network, ScheduleOptions options, Search search) {
        ScheduleOptions open =
                options.with(Option.WEIGHTS.key()).with(Option.STRATEGY.key()).with(ScheduleOptions.MINIMIZE, "cost");
        require(network, Criterion.DELAY, "a choice between bill and latency");
        return run(graph, network, open, search, job -> new BillPlanning(job).frontier());
    }

    private static <T> T run(
            StreamGraph graph,
            Network network,
            ScheduleOptions options,
            Search search,
            Function<LocatedJob, T> planning) {
        try {
            LocatedJob job = job(graph, options.on(network, graph, search), options, (group, site) -> true);
            job.sites.requireSources();
            job.sites.requireRoomAtHubs();
            return planning.apply(job);
        } catch (Budget.Overdue late) {
            throw Refusal.outOfTime(options);
        }
    }

    /**
     * A scheduler for a running graph, which has a score to minimise.
     *
     * @param network with the graph's own slots counted as free
     * @param serves whether a local group can take a site's sources now
     */
    public static ScorePlanning running(
            StreamGraph graph, Network network, ScheduleOptions options, BiPredicate<Group, String> serves) {
        LocatedJob job = job(graph, options.on(network, graph, new Search()), options, serves);
        job.sites.requireRoomAtHubs();
        return new ScorePlanning(job);
    }

    private static LocatedJob job(
            StreamGraph graph, Problem problem, ScheduleOptions options, BiPredicate<Group, String> serves) {
        if (options.isClosest()) {
            require(problem.network(), Criterion.DELAY, "--strategy closest");
        }
        if (options.objective(graph) == Objective.LATENCY) {
            require(problem.network(), Criterion.DELAY, "--minimize latency");
        }
        if (options.maxLatencyMs() < Solver.NO_LIMIT) {
            require(problem.network(), Criterion.DELAY, "--max-latency");
        }
        return new LocatedJob(graph, problem, options, serves);
    }

    private static void require(Network network, Criterion criterion, String what) {
        if (!network.has(criterion) && !network.links().isEmpty()) {
            throw new BadInputException(
                    what + " needs " + criterion + "s, and no link of " + network.name() + " has one");
        }
    }
}
