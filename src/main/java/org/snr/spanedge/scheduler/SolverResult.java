package org.snr.spanedge.scheduler;

import org.snr.placement.Route;
import org.snr.spanedge.result.PredictedTraffic;
import org.snr.spanedge.search.Allocation;
import org.snr.spanedge.tasks.LocatedJob;
import org.snr.spanedge.tasks.TaskGraph;

/** The best that a {@link Solver} found, if anything, and what it proved. */
final class SolverResult {
    /** Both are null if nothing was found. */
    final TaskGraph tasks;

    final Allocation allocation;

    /** The most that another answer could take off what was minimised, as a fraction of it. */
    final double gap;

    /** No answer costs less. */
    final double bound;

    /** Whether no answer is better, or that there is none. */
    final boolean proven;

    SolverResult(TaskGraph tasks, Allocation allocation, double bound, double gap, boolean proven) {
        this.tasks = tasks;
        this.allocation = allocation;
        this.bound = bound;
        this.gap = proven ? 0 : gap;
        this.proven = proven;
    }

    static double gap(double bound, double value) {
        return value > bound ? 1 - Math.max(0, bound) / value : 0;
    }

    boolean exists() {
        return allocation != null;
    }

    PredictedTraffic traffic(LocatedJob job) {
        return new PredictedTraffic(
                job,
                tasks,
                task -> job.node(allocation.node(task.number)).id(),
                transfer -> allocation.route(transfer).length == 0
                        ? null
                        : Route.along(job.problem.graph().links(allocation.route(transfer))));
    }

    double cost() {
        return allocation.cost();
    }

    double latencyMs() {
        return allocation.latencyMs();
    }
}
