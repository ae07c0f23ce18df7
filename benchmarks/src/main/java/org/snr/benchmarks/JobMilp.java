package org.snr.benchmarks;

import com.google.ortools.Loader;
import com.google.ortools.linearsolver.MPConstraint;
import com.google.ortools.linearsolver.MPSolver;
import com.google.ortools.linearsolver.MPVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.snr.job.DataSink;
import org.snr.job.Operator;
import org.snr.job.Stream;
import org.snr.job.StreamGraph;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;

/**
 * The least bill of a {@link SeededJob} on a network of direct links, by a MILP solver. x[t][i] says that task t runs at
 * site i, and y[i][j] that a stream goes from i to j, with each row and column of y summing to its x. That needs no big
 * constant, and its relaxation is integral on a tree. Sites and pairs that the latency or a bandwidth rules out get no
 * variable, and only links that could overflow get a constraint.
 */
final class JobMilp implements AutoCloseable {
    private static final double INFINITE = Double.POSITIVE_INFINITY;
    private static final double GB_A_MONTH = 730 * 3600 / 8000.0;

    private final MPSolver solver;
    private final Network network;
    private final int sites;
    private final double limitMs;
    private final Link[][] links;
    private final double[][] leastMs;
    private final List<Task> tasks = new ArrayList<>();

    /** A source, a sink or a copy of an operator. */
    private final class Task {
        final Operator operator;
        final int site;
        final List<Task> inputs;
        final double[] sinceMs = new double[sites];
        final double[] untilMs = new double[sites];
        final MPVariable[] at = new MPVariable[sites];
        double mbps;
        MPVariable arrival;

        Task(Operator operator, int site, List<Task> inputs) {
            this.operator = operator;
            this.site = site;
            this.inputs = inputs;
            for (Task input : inputs) {
                mbps += operator == null ? 0 : operator.outputRatio() * input.mbps;
                Arrays.setAll(
                        sinceMs, i -> Math.max(sinceMs[i], input.site < 0 ? input.sinceMs[i] : leastMs[input.site][i]));
            }
            tasks.add(this);
        }
    }

    /** Builds the model, so that {@link #solve} is the solver's own work alone. */
    JobMilp(String solverName, Network network, StreamGraph graph, double limitMs) {
        Loader.loadNativeLibraries();
        solver = MPSolver.createSolver(solverName);
        solver.suppressOutput();
        solver.setNumThreads(1);
        this.network = network;
        this.limitMs = limitMs + 1e-7;
        sites = network.nodes().size();
        links = new Link[sites][sites];
        network.links().forEach(link -> links[network.indexOf(link.from())][network.indexOf(link.to())] = link);
        leastMs = new double[sites][sites];
        findLeastDelays();
        unfold(graph);
        tasks.forEach(this::addSites);
        addSlots(graph);
        Map<Link, MPConstraint> loads = new HashMap<>();
        double total = tasks.stream()
                .flatMap(task -> task.inputs.stream())
                .mapToDouble(input -> input.mbps)
                .sum();
        network.links().stream()
                .filter(link -> link.bandwidthMbps() < total)
                .forEach(link -> loads.put(link, solver.makeConstraint(-INFINITE, link.bandwidthMbps())));
        tasks.forEach(task -> task.inputs.forEach(input -> addStream(input, task, loads)));
    }

    private double delayMs(int from, int to) {
        return from == to ? 0 : links[from][to] == null ? INFINITE : links[from][to].delayMs();
    }

    private void findLeastDelays() {
        for (int via = -1; via < sites; via++) {
            for (int i = 0; i < sites; i++) {
                for (int j = 0; j < sites; j++) {
                    leastMs[i][j] =
                            via < 0 ? delayMs(i, j) : Math.min(leastMs[i][j], leastMs[i][via] + leastMs[via][j]);
                }
            }
        }
    }

    private void unfold(StreamGraph graph) {
        Map<String, List<Task>> copies = new HashMap<>();
        for (Operator operator : graph.operators()) {
            List<Task> inputs = new ArrayList<>();
            operator.sources().forEach(source -> {
                inputs.add(new Task(null, network.indexOf(source.sites().get(0)), List.of()));
                inputs.get(inputs.size() - 1).mbps = source.rateMbps();
            });
            graph.streamsInto(operator).forEach(stream -> inputs.addAll(copies.get(stream.from())));
            List<Task> own = new ArrayList<>();
            if (operator.isSplittable()) {
                inputs.forEach(input -> own.add(new Task(operator, -1, List.of(input))));
            } else {
                own.add(new Task(operator, -1, inputs));
            }
            copies.put(operator.name(), own);
        }
        for (DataSink sink : graph.sinks()) {
            for (Stream stream : sink.inputs()) {
                new Task(null, network.indexOf(sink.site()), copies.get(stream.from()));
            }
        }
        for (int t = tasks.size() - 1; t >= 0; t--) {
            Task task = tasks.get(t);
            task.inputs.forEach(input -> Arrays.setAll(
                    input.untilMs,
                    i -> Math.max(input.untilMs[i], task.site < 0 ? task.untilMs[i] : leastMs[i][task.site])));
        }
    }

    private void addSites(Task task) {
        MPConstraint one = solver.makeConstraint(1, 1);
        for (int i = 0; i < sites; i++) {
            if (task.site < 0 ? task.sinceMs[i] + task.untilMs[i] <= limitMs : task.site == i) {
                task.at[i] = solver.makeBoolVar("");
                one.setCoefficient(task.at[i], 1);
            }
        }
        task.arrival = limitMs < INFINITE ? solver.makeNumVar(0, limitMs, "") : null;
    }

    private void addSlots(StreamGraph graph) {
        for (int i = 0; i < sites; i++) {
            Node node = network.nodes().get(i);
            double price = 730 * Double.parseDouble(node.labels().getOrDefault(Node.SLOT_PRICE, "0"));
            MPConstraint slots = node.slots().isPresent()
                    ? solver.makeConstraint(0, node.slots().getAsInt())
                    : null;
            for (Operator operator : graph.operators()) {
                List<MPVariable> copies = new ArrayList<>();
                for (Task task : tasks) {
                    if (task.operator == operator && task.at[i] != null) {
                        copies.add(task.at[i]);
                    }
                }
                if (!copies.isEmpty()) {
                    MPVariable runs = copies.size() == 1 ? copies.get(0) : atLeastEach(copies);
                    solver.objective().setCoefficient(runs, price * operator.slots());
                    if (slots != null) {
                        slots.setCoefficient(runs, operator.slots());
                    }
                }
            }
        }
    }

    private MPVariable atLeastEach(List<MPVariable> others) {
        MPVariable any = solver.makeBoolVar("");
        for (MPVariable other : others) {
            MPConstraint covers = solver.makeConstraint(0, INFINITE);
            covers.setCoefficient(any, 1);
            covers.setCoefficient(other, -1);
        }
        return any;
    }

    private MPConstraint summingTo(MPVariable total) {
        if (total == null) {
            return null;
        }
        MPConstraint sum = solver.makeConstraint(0, 0);
        sum.setCoefficient(total, -1);
        return sum;
    }

    private void addStream(Task from, Task to, Map<Link, MPConstraint> loads) {
        MPConstraint[] rows = Arrays.stream(from.at).map(this::summingTo).toArray(MPConstraint[]::new);
        MPConstraint[] columns = Arrays.stream(to.at).map(this::summingTo).toArray(MPConstraint[]::new);
        MPConstraint timing = to.arrival == null ? null : solver.makeConstraint(-INFINITE, 0);
        if (timing != null) {
            timing.setCoefficient(from.arrival, 1);
            timing.setCoefficient(to.arrival, -1);
        }
        for (int i = 0; i < sites; i++) {
            for (int j = 0; j < sites && rows[i] != null; j++) {
                Link link = links[i][j];
                if (columns[j] != null
                        && (i == j || link != null && link.bandwidthMbps() >= from.mbps)
                        && from.sinceMs[i] + delayMs(i, j) + to.untilMs[j] <= limitMs) {
                    MPVariable y = solver.makeNumVar(0, 1, "");
                    rows[i].setCoefficient(y, 1);
                    columns[j].setCoefficient(y, 1);
                    solver.objective().setCoefficient(y, i == j ? 0 : from.mbps * GB_A_MONTH * link.costPerGb());
                    if (timing != null) {
                        timing.setCoefficient(y, delayMs(i, j));
                    }
                    if (loads.containsKey(link)) {
                        loads.get(link).setCoefficient(y, from.mbps);
                    }
                }
            }
        }
    }

    /** The proven least bill; infinite if it proves that there is no schedule, and NaN if the time ran out first. */
    double solve(double seconds) {
        MPSolver.ResultStatus status = Milp.solve(solver, seconds);
        return status == MPSolver.ResultStatus.OPTIMAL
                ? solver.objective().value()
                : status == MPSolver.ResultStatus.INFEASIBLE ? INFINITE : Double.NaN;
    }

    @Override
    public void close() {
        solver.delete();
    }
}
