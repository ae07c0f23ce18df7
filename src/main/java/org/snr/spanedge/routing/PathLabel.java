package org.snr.spanedge.routing;

/** One way to bring some of a job's data to a node: its cost, its delay, and how it was made. */
public final class PathLabel {
    public static final PathLabel[] NONE = {};

    /** The {@link #step} of two labels that are joined at a node, or of one that stands for nothing. */
    public static final int JOINED = -1;

    public final double cost;
    public final double ms;
    public final int node;

    /** The arc that it came over, {@link #JOINED}, or below that the start of a route. */
    public final int step;

    public final PathLabel previous;

    /** What {@link #previous} is joined with. */
    public PathLabel other;

    public PathLabel(double cost, double ms, int node, int step, PathLabel previous) {
        this.cost = cost;
        this.ms = ms;
        this.node = node;
        this.step = step;
        this.previous = previous;
    }

    public static PathLabel start(double cost, double ms, int node, int edge, PathLabel made) {
        return new PathLabel(cost, ms, node, JOINED - 1 - edge, made);
    }

    public static PathLabel joined(PathLabel one, PathLabel two, double ms) {
        PathLabel both = new PathLabel(one.cost + two.cost, ms, one.node, JOINED, one);
        both.other = two;
        return both;
    }

    /** The label at which its route starts. */
    public PathLabel origin() {
        PathLabel origin = this;
        while (origin.step >= 0) {
            origin = origin.previous;
        }
        return origin;
    }

    /** Of an {@link #origin}: the number that it was started with. */
    public int edge() {
        return JOINED - 1 - step;
    }

    /** Its route's arcs as the data takes them, given whether the search went against the data. */
    public int[] arcs(boolean backwards) {
        int hops = 0;
        for (PathLabel label = this; label.step >= 0; label = label.previous) {
            hops++;
        }
        int[] arcs = new int[hops];
        PathLabel label = this;
        for (int hop = 0; hop < hops; hop++, label = label.previous) {
            arcs[backwards ? hop : hops - 1 - hop] = label.step;
        }
        return arcs;
    }
}
