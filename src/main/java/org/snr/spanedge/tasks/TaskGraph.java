package org.snr.spanedge.tasks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.snr.job.DataSink;
import org.snr.job.DataSource;
import org.snr.job.Operator;
import org.snr.job.Stream;
import org.snr.job.StreamGraph;
import org.snr.network.BadInputException;

/**
 * A job unfolded into tasks, upstream first: the paper's execution graph.
 *
 * <p>A local operator has a copy at each site that its data reaches. A splittable one whose output follows its input has
 * a copy for each input. That loses nothing, since copies at one site share their slots and send what one would.
 */
public final class TaskGraph {
    /** Splittable operators that fork and join multiply their copies. */
    private static final int MOST_TRANSFERS = 200_000;

    public final List<Task> tasks = new ArrayList<>();

    /** In the order of the tasks that send. */
    public final List<Transfer> transfers = new ArrayList<>();

    /** Whether other {@link Splits} give another graph. */
    public boolean hasOtherSplits;

    private final StreamGraph graph;
    private final Sites sites;
    private final Set<String> exported;
    private final Map<String, List<Task>> copies = new HashMap<>();
    private final Set<String> fixedRate = new HashSet<>();

    /** An input that waits for the copy that will take it. */
    private static final class Input {
        final Task from;
        final Function<Task, Transfer> to;

        Input(Task from, Function<Task, Transfer> to) {
            this.from = from;
            this.to = to;
        }
    }

    /**
     * @param splits null for one copy of every operator that is not local
     * @param exported operators to count as exportable besides those that are
     */
    public TaskGraph(StreamGraph graph, Sites sites, Splits splits, Set<String> exported) {
        this(graph, sites, splits, exported, null);
    }

    /** The whole job at one site, with one copy of each operator. */
    public static TaskGraph at(String site, StreamGraph graph, Sites sites) {
        return new TaskGraph(graph, sites, null, Set.of(), site);
    }

    private TaskGraph(StreamGraph graph, Sites sites, Splits splits, Set<String> exported, String only) {
        this.graph = graph;
        this.sites = sites;
        this.exported = exported;
        noteFixedRates(graph.streams());
        graph.sinks().forEach(sink -> noteFixedRates(sink.inputs()));
        List<Stream> feedback = new ArrayList<>();
        for (Operator operator : graph.operators()) {
            List<Input> inputs = inputs(operator, feedback);
            List<Task> own = new ArrayList<>();
            if (operator.isLocal() && only == null) {
                sites.active(operator).forEach(site -> add(operator, own, site));
                inputs.forEach(input -> feed(input, own));
            } else if (operator.isSplittable() && splits != null && !inputs.isEmpty()) {
                split(operator, inputs, splits, own);
            } else {
                Task whole = add(operator, own, only);
                inputs.forEach(input -> transfers.add(input.to.apply(whole)));
            }
            copies.put(operator.name(), own);
        }
        for (Stream stream : feedback) {
            inputs(stream).forEach(input -> feed(input, copies.get(stream.to())));
        }
        for (DataSink sink : graph.sinks()) {
            Task end = new Task(tasks.size(), sink.name(), null, 0, sites.of(sink));
            tasks.add(end);
            sink.inputs().forEach(stream -> inputs(stream).forEach(input -> transfers.add(input.to.apply(end))));
        }
        transfers.sort(Comparator.comparingInt(transfer -> transfer.from.number));
        followResidency();
    }

    private void noteFixedRates(List<Stream> streams) {
        for (Stream stream : streams) {
            if (!Double.isNaN(stream.rateMbps())
                    || Double.isNaN(graph.operator(stream.from()).orElseThrow().outputRatio())) {
                fixedRate.add(stream.from());
            }
        }
    }

    private Task add(Operator operator, List<Task> own, String site) {
        Task task = new Task(tasks.size(), operator.name(), operator, own.size(), site);
        tasks.add(task);
        own.add(task);
        return task;
    }

    private List<Input> inputs(Operator operator, List<Stream> feedback) {
        List<Input> inputs = new ArrayList<>();
        for (DataSource source : operator.sources()) {
            int copy = 0;
            for (String site : sites.origins(operator, source)) {
                Task origin = new Task(tasks.size(), source.type(), null, copy++, site);
                tasks.add(origin);
                if (!source.stayWithin().isAnywhere()) {
                    origin.boundBy.add(source);
                    origin.madeFrom.add(source);
                }
                inputs.add(new Input(origin, to -> Transfer.of(origin, to, source)));
            }
        }
        for (Stream stream : graph.streamsInto(operator)) {
            if (copies.containsKey(stream.from())) {
                inputs.addAll(inputs(stream));
            } else {
                feedback.add(stream);
            }
        }
        if (transfers.size() + inputs.size() > MOST_TRANSFERS) {
            throw new BadInputException("the job unfolds into more than " + MOST_TRANSFERS + " streams at " + operator
                    + "; make fewer of the operators before it splittable");
        }
        return inputs;
    }

    private List<Input> inputs(Stream stream) {
        List<Input> inputs = new ArrayList<>();
        copies.get(stream.from()).forEach(from -> inputs.add(new Input(from, to -> Transfer.of(from, to, stream))));
        return inputs;
    }

    /** Data from a source or a local operator stays at its site if it can. Other data goes to every copy. */
    private void feed(Input input, List<Task> own) {
        for (Task to : own) {
            if (input.from.site == null || to.site == null || to.site.equals(input.from.site)) {
                transfers.add(input.to.apply(to));
            }
        }
    }

    private void split(Operator operator, List<Input> inputs, Splits splits, List<Task> own) {
        boolean dealt = fixedRate.contains(operator.name());
        hasOtherSplits |= dealt && inputs.size() > 1;
        for (Input input : inputs) {
            int copy = dealt ? splits.copyFor(own.size()) : own.size();
            transfers.add(input.to.apply(copy == own.size() ? add(operator, own, null) : own.get(copy)));
        }
    }

    private void followResidency() {
        for (boolean grown = true; grown; ) {
            grown = false;
            for (Transfer transfer : transfers) {
                grown |= transfer.to.boundBy.addAll(boundBy(transfer));
                grown |= transfer.to.madeFrom.addAll(transfer.from.madeFrom);
            }
        }
    }

    /** The sources whose {@code stayWithin} binds the transfer. */
    public Collection<DataSource> boundBy(Transfer transfer) {
        Operator sender = transfer.from.operator;
        return sender != null && (sender.isExportable() || exported.contains(sender.name()))
                ? List.of()
                : transfer.from.boundBy;
    }

    public int copiesOf(Operator operator) {
        return copies.get(operator.name()).size();
    }

    /** By transfer, in Mbit/s; NaN where it rests on a rate that nobody gave. */
    public double[] rates() {
        return rates(transfer -> transfer.given);
    }

    /** @param value the rate or the ratio to take for a transfer */
    public double[] rates(ToDoubleFunction<Transfer> value) {
        double[] rates = new double[transfers.size()];
        double[] intake = new double[tasks.size()];
        for (int i = 0; i < rates.length; i++) {
            Transfer transfer = transfers.get(i);
            rates[i] = value.applyAsDouble(transfer) * (transfer.isRatio ? intake[transfer.from.number] : 1);
            intake[transfer.to.number] += transfer.isFeedback() ? 0 : rates[i];
        }
        return rates;
    }

    /** What an unknown rate counts as, since it is never zero: the largest known that might pass between sites. */
    double largestRate() {
        double[] rates = rates();
        double largest = 0;
        for (int i = 0; i < rates.length; i++) {
            largest = !transfers.get(i).isInternal() && rates[i] > largest ? rates[i] : largest;
        }
        return largest > 0 ? largest : 1;
    }

    /** By transfer, whether it lies on a way from a source to a sink, or with no sinks to any operator. */
    public boolean[] timed() {
        boolean[] fed = new boolean[tasks.size()];
        boolean[] leads = new boolean[tasks.size()];
        Arrays.fill(leads, graph.sinks().isEmpty());
        boolean[] timed = new boolean[transfers.size()];
        for (int i = 0; i < timed.length; i++) {
            Transfer transfer = transfers.get(i);
            timed[i] = !transfer.isFeedback() && (transfer.from.operator == null || fed[transfer.from.number]);
            fed[transfer.to.number] |= timed[i];
        }
        for (int i = timed.length - 1; i >= 0; i--) {
            Transfer transfer = transfers.get(i);
            timed[i] &= transfer.to.operator == null || leads[transfer.to.number];
            leads[transfer.from.number] |= timed[i];
        }
        return timed;
    }
}
