package org.snr.spanedge.scheduler;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.snr.network.Criterion;
import org.snr.spanedge.search.Demand;
import org.snr.spanedge.search.TaskProblem;
import org.snr.spanedge.tasks.LocatedJob;
import org.snr.spanedge.tasks.Task;
import org.snr.spanedge.tasks.TaskGraph;
import org.snr.spanedge.tasks.Transfer;

/** Puts a {@link TaskGraph} into the search's numbers. Tasks keep their positions, and transfers become the first demands. */
final class Formulation {
    private final SearchRules rules;
    private final LocatedJob job;
    private final TaskGraph tasks;
    private final TaskProblem problem;

    /** By task: another that it is already bound to by {@link Demand#together}, or itself. */
    private final int[] boundTo;

    private Formulation(SearchRules rules, TaskGraph tasks) {
        this.rules = rules;
        job = rules.job;
        this.tasks = tasks;
        int[] free = new int[job.freeSlots.length];
        Arrays.setAll(free, rules::freeSlots);
        double linkFactor = job.network.has(Criterion.BANDWIDTH) ? rules.linkFactor : Double.POSITIVE_INFINITY;
        problem = new TaskProblem(rules.router, free, linkFactor, rules.localBill());
        boundTo = new int[tasks.tasks.size()];
        Arrays.setAll(boundTo, task -> task);
    }

    /**
     * @param shared whether the copies of a split operator share a fixed rate. On the finest graph no way to split then
     *     costs less, since copies that are made one send their shares together
     */
    static TaskProblem of(SearchRules rules, TaskGraph tasks, boolean shared) {
        Formulation formulation = new Formulation(rules, tasks);
        formulation.addDemands(shared);
        formulation.addTasks();
        return formulation.problem;
    }

    private void addDemands(boolean shared) {
        double[] weights = tasks.rates(each -> job.estimate(each) * factor(each, rules.costFactor, shared));
        double[] loads = tasks.rates(each -> each.given * factor(each, rules.loadFactor, shared));
        boolean[] timed = tasks.timed();
        for (int i = 0; i < timed.length; i++) {
            Transfer transfer = tasks.transfers.get(i);
            int from = transfer.from.number;
            int to = transfer.to.number;
            if (transfer.isInternal() && transfer.from.site == null) {
                boundTo[root(from)] = root(to);
                problem.add(Demand.together(from, to, timed[i]));
            } else {
                problem.add(new Demand(
                        from,
                        to,
                        Math.max(Double.MIN_NORMAL, weights[i] * rules.scale),
                        Double.isNaN(loads[i]) ? 0 : loads[i],
                        rules.keepsResidency ? job.zone(tasks.boundBy(transfer)) : null,
                        timed[i]));
            }
        }
    }

    private double factor(Transfer transfer, double drift, boolean shared) {
        boolean divided =
                shared && !transfer.isRatio && transfer.from.operator != null && transfer.from.operator.isSplittable();
        return (transfer.key.equals(rules.drifted) ? drift : 1)
                / (divided ? tasks.copiesOf(transfer.from.operator) : 1);
    }

    private int root(int task) {
        int root = task;
        while (boundTo[root] != root) {
            root = boundTo[root];
        }
        boundTo[task] = root;
        return root;
    }

    /** A global group's first task takes its slots, and the others are bound to that one. */
    private void addTasks() {
        Map<Object, Integer> owners = new HashMap<>();
        Map<Object, Task> firsts = new HashMap<>();
        for (Task task : tasks.tasks) {
            int[] nodes = job.nodesFor(task, rules.keepsResidency);
            int owner = TaskProblem.NO_OWNER;
            if (task.site == null) {
                Integer home = rules.homes.get(task.owner());
                if (home != null && rules.isFixed()) {
                    nodes = Arrays.stream(nodes).filter(home::equals).toArray();
                }
                Task first = firsts.computeIfAbsent(task.owner(), key -> task);
                if (first == task || !task.isInGlobalGroup()) {
                    owner = owners.computeIfAbsent(
                            task.owner(), key -> problem.addOwner(task.operator.slots(), charges(task)));
                } else if (root(first.number) != root(task.number)) {
                    boundTo[root(task.number)] = root(first.number);
                    problem.add(Demand.together(first.number, task.number, false));
                }
            }
            problem.addTask(nodes, owner);
        }
    }

    private double[] charges(Task task) {
        double[] charges = new double[job.freeSlots.length];
        Arrays.setAll(charges, node -> rules.charge(task.owner(), task.operator.slots(), node));
        return charges;
    }
}
