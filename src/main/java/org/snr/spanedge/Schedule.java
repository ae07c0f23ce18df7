package org.snr.spanedge;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snr.placement.Weights;

/** The execution graph of a stream graph and its assignment to sites, beside what one central site would need. */
public final class Schedule {
    StreamGraph graph;
    String strategy;
    Weights weights;
    Map<Group, List<String>> sites;
    PredictedTraffic traffic;
    String centralHub;
    PredictedTraffic centralTraffic;
    double score;
    double gap;
    boolean provenOptimal;
    double solveMillis;
    List<String> notes;

    /** {@link Scheduler} fills it in, and nothing changes it afterwards. */
    Schedule() {}

    public StreamGraph graph() {
        return graph;
    }

    public String strategy() {
        return strategy;
    }

    public Weights weights() {
        return weights;
    }

    /** Where each group runs, upstream first. A global group has one site. */
    public Map<Group, List<String>> sites() {
        return Collections.unmodifiableMap(sites);
    }

    /** The hub of each global group, by name. */
    public Map<String, String> hubs() {
        Map<String, String> hubs = new LinkedHashMap<>();
        sites.forEach((group, at) -> {
            if (!group.isLocal()) {
                hubs.put(group.name(), at.get(0));
            }
        });
        return hubs;
    }

    public PredictedTraffic traffic() {
        return traffic;
    }

    /** The best hub for running everything, slots aside; empty if the sources have no hub in common. */
    public Optional<String> centralHub() {
        return Optional.ofNullable(centralHub);
    }

    /** With every operator at {@link #centralHub()}, and the sources sending there. */
    public Optional<PredictedTraffic> centralTraffic() {
        return Optional.ofNullable(centralTraffic);
    }

    /** 1 is ideal, and 1.2 is 20% off the best on the weighted average. */
    public double score() {
        return score;
    }

    /** Whether no other choice of hubs scores less. */
    public boolean provenOptimal() {
        return provenOptimal;
    }

    /** The most that another choice of hubs could take off the score, as a fraction of it; NaN if not sought. */
    public double gap() {
        return gap;
    }

    public double solveMillis() {
        return solveMillis;
    }

    /** What was left out or taken for granted. */
    public List<String> notes() {
        return notes;
    }
}
