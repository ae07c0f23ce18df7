package org.snr.placement;

import java.util.List;

/** Placements of which none beats another in delay, bandwidth and cost at once, by rising delay. */
public final class Tradeoffs {
    private final List<Point> points;
    private final boolean complete;
    private final double solveMillis;

    public Tradeoffs(List<Point> points, boolean complete, double solveMillis) {
        this.points = List.copyOf(points);
        this.complete = complete;
        this.solveMillis = solveMillis;
    }

    public List<Point> points() {
        return points;
    }

    /** False if there are more than these, or the time limit came first: the points are then a spread-out sample. */
    public boolean complete() {
        return complete;
    }

    /** All the planning, for all the points. */
    public double solveMillis() {
        return solveMillis;
    }

    /** One choice, and how to ask for it. */
    public static final class Point {
        private final Placement placement;
        private final Request request;

        public Point(Placement placement, Request request) {
            this.placement = placement;
            this.request = request;
        }

        /** Its score belongs to its own request, so compare the figures of two points, not their scores. */
        public Placement placement() {
            return placement;
        }

        /** The user's request with the {@code --weights} and {@code --min-bandwidth} that give this placement. */
        public Request request() {
            return request;
        }
    }
}
