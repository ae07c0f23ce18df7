package org.snr.spanedge.search;

import java.util.Arrays;
import java.util.List;

/** The delay that lies before and after a task at each node, at least: that of the quickest paths from and to pins. */
final class DelayBounds {
    /** By task and node: from the sources, through the task, to the node. */
    final double[][] sinceMs;

    /** By task and node: from the node, through the task, to the sinks. */
    final double[][] untilMs;

    private final TaskProblem problem;
    private final double[] zeros;

    DelayBounds(TaskProblem problem) {
        this.problem = problem;
        zeros = new double[problem.graph.size];
        sinceMs = sweep(false);
        untilMs = sweep(true);
    }

    private double[][] sweep(boolean backwards) {
        double[][] bounds = new double[problem.sites.size()][];
        Arrays.fill(bounds, zeros);
        boolean[] passed = new boolean[bounds.length];
        List<Demand> timed = problem.timedDemands();
        for (int i = 0; i < timed.size(); i++) {
            Demand demand = timed.get(backwards ? timed.size() - 1 - i : i);
            int task = backwards ? demand.to : demand.from;
            int next = backwards ? demand.from : demand.to;
            if (!passed[task] && problem.isPinned(task)) {
                int pin = problem.sites.get(task)[0];
                double there = bounds[task][pin];
                double[] onward = problem.router.delays(pin, backwards);
                bounds[task] = there == 0
                        ? onward
                        : Arrays.stream(onward).map(ms -> ms + there).toArray();
            }
            passed[task] = true;
            bounds[next] = bounds[next] == zeros ? bounds[task] : later(bounds[next], bounds[task]);
        }
        return bounds;
    }

    private static double[] later(double[] one, double[] other) {
        double[] later = new double[one.length];
        for (int node = 0; node < later.length; node++) {
            later[node] = one[node] > other[node] ? one[node] : other[node];
        }
        return later;
    }

    /** No way through the task at this node is quicker. */
    double throughMs(int task, int node) {
        return sinceMs[task][node] + untilMs[task][node];
    }

    /** No answer has less latency. */
    double leastMs() {
        double least = 0;
        for (int task = 0; task < sinceMs.length; task++) {
            double best = Double.POSITIVE_INFINITY;
            for (int node : problem.sites.get(task)) {
                best = Math.min(best, throughMs(task, node));
            }
            least = Math.max(least, best);
        }
        return least;
    }
}
