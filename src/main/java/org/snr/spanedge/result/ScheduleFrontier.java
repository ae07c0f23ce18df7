package org.snr.spanedge.result;

import java.util.List;

/** The schedules of a job that no other beats in both bill and latency. */
public final class ScheduleFrontier {
    private final List<Schedule> schedules;
    private final boolean complete;
    private final double solveMillis;

    public ScheduleFrontier(List<Schedule> schedules, boolean complete, double solveMillis) {
        this.schedules = List.copyOf(schedules);
        this.complete = complete;
        this.solveMillis = solveMillis;
    }

    /** From the cheapest to the fastest; at least one. */
    public List<Schedule> schedules() {
        return schedules;
    }

    /** False if time ran out, so that some may be missing, and those not proven may be beaten. */
    public boolean complete() {
        return complete;
    }

    public double solveMillis() {
        return solveMillis;
    }
}
