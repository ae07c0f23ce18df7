package org.snr.spanedge.result;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snr.job.Group;
import org.snr.job.Operator;
import org.snr.job.StreamGraph;
import org.snr.placement.Weights;
import org.snr.spanedge.Objective;

/** Where each operator of a job runs and how each stream is routed, beside the whole job at one site. */
public final class Schedule {
    private final StreamGraph graph;
    private final String strategy;
    private final Objective objective;
    private final double maxLatencyMs;
    private final Weights weights;
    private final PredictedTraffic traffic;
    private final Baseline today;
    private final Baseline central;
    private final double score;
    private final double gap;
    private final boolean provenOptimal;
    private final double solveMillis;
    private final List<RateRange> rateRanges;
    private final List<String> notes;

    private Schedule(Builder fields) {
        graph = fields.graph;
        strategy = fields.strategy;
        objective = fields.objective;
        maxLatencyMs = fields.maxLatencyMs;
        weights = fields.weights;
        traffic = fields.traffic;
        today = fields.today;
        central = fields.central;
        score = fields.score;
        gap = fields.gap;
        provenOptimal = fields.provenOptimal;
        solveMillis = fields.solveMillis;
        rateRanges = List.copyOf(fields.rateRanges);
        notes = List.copyOf(fields.notes);
    }

    public StreamGraph graph() {
        return graph;
    }

    public String strategy() {
        return strategy;
    }

    /** What was asked for, or {@link Objective#LATENCY} if nothing is as fast as today. */
    public Objective objective() {
        return objective;
    }

    /** Infinite if none was given. */
    public double maxLatencyMs() {
        return maxLatencyMs;
    }

    /** Empty unless a score was minimised. */
    public Optional<Weights> weights() {
        return Optional.ofNullable(weights);
    }

    /** Where each group runs, upstream first. A global group has one site. */
    public Map<Group, List<String>> sites() {
        Map<Group, List<Operator>> members = new LinkedHashMap<>();
        graph.operators()
                .forEach(operator -> operator.group()
                        .ifPresent(group -> members.computeIfAbsent(group, key -> new ArrayList<>())
                                .add(operator)));
        Map<Group, List<String>> sites = new LinkedHashMap<>();
        members.forEach((group, own) -> sites.put(group, traffic.sites(own.toArray(new Operator[0]))));
        return sites;
    }

    /** The hub of each global group, by name. */
    public Map<String, String> hubs() {
        Map<String, String> hubs = new LinkedHashMap<>();
        sites().forEach((group, at) -> {
            if (!group.isLocal()) {
                hubs.put(group.name(), at.get(0));
            }
        });
        return hubs;
    }

    public PredictedTraffic traffic() {
        return traffic;
    }

    /** Empty for a job with no sink and no {@code --today}, and if its data cannot reach that site. */
    public Optional<Baseline> today() {
        return Optional.ofNullable(today);
    }

    /** Whether the schedule is today's, because nothing better was found. */
    public boolean isToday() {
        return today != null && today.traffic() == traffic;
    }

    /** Under a score: everything at the hub that suits the sources best. Empty if they have no hub in common. */
    public Optional<Baseline> central() {
        return Optional.ofNullable(central);
    }

    /** 1 is ideal, and 1.2 is 20% off the best on the weighted average. NaN unless a score was minimised. */
    public double score() {
        return score;
    }

    /** Whether no other sites, splits or routes are better, in the objective or in what breaks its ties. */
    public boolean provenOptimal() {
        return provenOptimal;
    }

    /** The most that another schedule could take off the objective, as a fraction of it; NaN if not sought. */
    public double gap() {
        return gap;
    }

    /** Until the schedule was chosen, which is before its {@link #rateRanges}. */
    public double solveMillis() {
        return solveMillis;
    }

    public List<RateRange> rateRanges() {
        return rateRanges;
    }

    /** What was left out or taken for granted. */
    public List<String> notes() {
        return notes;
    }

    /** Gathers a schedule's parts. */
    public static final class Builder {
        private final StreamGraph graph;
        private final String strategy;
        private final PredictedTraffic traffic;
        private final Baseline today;
        private final double solveMillis;
        private final List<String> notes = new ArrayList<>();
        private Objective objective;
        private double maxLatencyMs;
        private Weights weights;
        private Baseline central;
        private double score = Double.NaN;
        private double gap = Double.NaN;
        private boolean provenOptimal;
        private List<RateRange> rateRanges = List.of();

        /** @param today null if there is none */
        public Builder(
                StreamGraph graph, String strategy, PredictedTraffic traffic, Baseline today, double solveMillis) {
            this.graph = graph;
            this.strategy = strategy;
            this.traffic = traffic;
            this.today = today;
            this.solveMillis = solveMillis;
        }

        public Builder objective(Objective sought, double withinMs) {
            objective = sought;
            maxLatencyMs = withinMs;
            return this;
        }

        /** @param atOneHub null if the sources have no hub in common */
        public Builder score(double value, Weights under, Baseline atOneHub) {
            score = value;
            weights = under;
            central = atOneHub;
            return this;
        }

        public Builder proof(boolean proven, double remainingGap) {
            provenOptimal = proven;
            gap = remainingGap;
            return this;
        }

        public Builder rateRanges(List<RateRange> ranges) {
            rateRanges = ranges;
            return this;
        }

        public Builder note(String note) {
            notes.add(note);
            return this;
        }

        public Schedule build() {
            return new Schedule(this);
        }
    }
}
