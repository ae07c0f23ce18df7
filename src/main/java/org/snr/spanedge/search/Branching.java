package org.snr.spanedge.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.snr.spanedge.search.TaskProblem.SlotOwner;
import org.snr.spanedge.search.TaskTree.Edge;
import org.snr.spanedge.search.TaskTree.Vertex;

/** Divides a subproblem so that every true answer stays in a part, and what the recurrence chose is in none. */
final class Branching {
    private final TaskProblem problem;
    private final TaskTree tree;

    /** The tasks that are not pinned, those with the most traffic first, since they move the bound most. */
    private final List<Integer> byTraffic = new ArrayList<>();

    Branching(TaskProblem problem, TaskTree tree) {
        this.problem = problem;
        this.tree = tree;
        for (Vertex vertex : tree.vertexOf) {
            if (vertex != null) {
                byTraffic.add(vertex.task);
            }
        }
        byTraffic.sort(Comparator.comparingDouble(task -> -tree.vertexOf[task].traffic));
    }

    /** The most promising part comes first. Null if there is nothing to divide. */
    List<Subproblem> divide(Subproblem sub, RelaxedAnswer relaxed) {
        double[] asked = slotsAsked(sub, relaxed);
        List<Integer> tasks = inOrder(sub);
        for (int task : tasks) {
            int node = relaxed.siteOf(task);
            if (isUndecided(sub, task, node) && asked[node] > problem.freeSlots[node]) {
                return byOwner(sub, task, node);
            }
            if (relaxed.isDivided(task) && sub.sites[task].length > 1 && sub.allows(task, node)) {
                return bySite(sub, task, node);
            }
        }
        Allocation whole = relaxed.toAllocation();
        for (Map.Entry<Integer, Double> over : whole == null
                ? Map.<Integer, Double>of().entrySet()
                : whole.overloads().entrySet()) {
            return byLoad(sub, whole, over.getKey());
        }
        for (int task : tasks) {
            int node = relaxed.siteOf(task);
            if (isUndecided(sub, task, node) && isSplit(task) && owner(task).charges[node] > 0) {
                return byOwner(sub, task, node);
            }
        }
        for (Edge edge : whole == null ? new Edge[0] : tree.edges) {
            for (RelaxedAnswer.Use use : edge == null ? List.<RelaxedAnswer.Use>of() : relaxed.uses(edge)) {
                int[] other = whole.route(edge.number);
                int fork = Arrays.mismatch(use.arcs, other);
                if (fork >= 0) {
                    // A route has no loop, so it leaves the node where these two part by one arc at most.
                    return List.of(
                            new Subproblem(sub).ban(edge.number, use.arcs[fork]),
                            new Subproblem(sub).ban(edge.number, other[fork]));
                }
            }
        }
        for (int task : tasks) {
            if (sub.sites[task].length > 1) {
                int node = relaxed.siteOf(task);
                return bySite(sub, task, sub.allows(task, node) ? node : sub.sites[task][0]);
            }
        }
        return null;
    }

    /** Where there are no prices, those with the fewest nodes left come first, since they fail soonest. */
    private List<Integer> inOrder(Subproblem sub) {
        if (problem.isPriced) {
            return byTraffic;
        }
        List<Integer> tasks = new ArrayList<>(byTraffic);
        tasks.sort(Comparator.comparingInt(task -> sub.sites[task].length));
        return tasks;
    }

    /**
     * Divides on the first task that these passes put on different nodes. One pass shows only one of the answers between
     * which the bound is caught, and its conflicts are often those of light tasks. Null if they all agree.
     */
    List<Subproblem> divideByWavering(Subproblem sub, RelaxedAnswer relaxed, Collection<RelaxedAnswer> others) {
        for (int task : inOrder(sub)) {
            int node = relaxed.siteOf(task);
            if (sub.sites[task].length > 1
                    && sub.allows(task, node)
                    && others.stream()
                            .anyMatch(other -> other.siteOf(task) != node && sub.allows(task, other.siteOf(task)))) {
                return bySite(sub, task, node);
            }
        }
        return null;
    }

    private SlotOwner owner(int task) {
        return problem.owners.get(problem.ownerOf.get(task));
    }

    private boolean isSplit(int task) {
        return owner(task).tasks.size() > 1;
    }

    private boolean isUndecided(Subproblem sub, int task, int node) {
        int owner = problem.ownerOf.get(task);
        return owner != TaskProblem.NO_OWNER && !sub.isOpen(owner, node) && sub.allows(task, node);
    }

    private double[] slotsAsked(Subproblem sub, RelaxedAnswer relaxed) {
        double[] asked = Arrays.stream(sub.taken).asDoubleStream().toArray();
        int[] askedBy = new int[asked.length];
        for (int owner = 0; owner < problem.owners.size(); owner++) {
            for (int task : problem.owners.get(owner).tasks) {
                int node = relaxed.siteOf(task);
                asked[node] += askedBy[node] == owner + 1 || sub.isOpen(owner, node) ? 0 : owner(task).slots;
                askedBy[node] = owner + 1;
            }
        }
        return asked;
    }

    private List<Subproblem> byOwner(Subproblem sub, int task, int node) {
        int owner = problem.ownerOf.get(task);
        return List.of(new Subproblem(sub).open(owner, node), new Subproblem(sub).close(owner, node));
    }

    private static List<Subproblem> bySite(Subproblem sub, int task, int node) {
        return List.of(
                new Subproblem(sub).keep(task, each -> each == node),
                new Subproblem(sub).keep(task, each -> each != node));
    }

    /** Of demands that overfill an arc together, one must leave it: the first, or else the second, and so on. */
    private List<Subproblem> byLoad(Subproblem sub, Allocation whole, int arc) {
        List<Subproblem> parts = new ArrayList<>();
        Subproblem rest = new Subproblem(sub);
        double load = problem.demands.stream()
                .filter(demand -> sub.holds(demand.number, arc))
                .mapToDouble(demand -> demand.loadMbps)
                .sum();
        for (Demand demand : users(whole, arc)) {
            if (!sub.holds(demand.number, arc) && problem.widthFor(load) <= problem.graph.bandwidth[arc]) {
                load += demand.loadMbps;
                parts.add(0, new Subproblem(rest).ban(demand.number, arc));
                rest.hold(demand.number, arc);
            }
        }
        return parts;
    }

    /** The heaviest first. */
    private List<Demand> users(Allocation whole, int arc) {
        List<Demand> users = new ArrayList<>(problem.demands);
        users.removeIf(demand -> Arrays.stream(whole.route(demand.number)).noneMatch(each -> each == arc));
        users.sort(Comparator.comparingDouble(demand -> -demand.loadMbps));
        return users;
    }

    /** Settles at once every conflict that it can, in favour of the most traffic. It may lose the best answer. */
    Subproblem guess(Subproblem sub, RelaxedAnswer relaxed) {
        Subproblem guess = new Subproblem(sub);
        double[] asked = slotsAsked(sub, relaxed);
        for (int task : inOrder(sub)) {
            int node = relaxed.siteOf(task);
            int owner = problem.ownerOf.get(task);
            if (owner != TaskProblem.NO_OWNER && !guess.hasRoom(owner, node) || !guess.allows(task, node)) {
                continue;
            }
            if (relaxed.isDivided(task)) {
                guess.keep(task, each -> each == node);
            }
            if (isUndecided(guess, task, node) && (relaxed.isDivided(task) || asked[node] > problem.freeSlots[node])) {
                guess.open(owner, node);
            }
        }
        Allocation whole = guess.changes > 0 ? null : relaxed.toAllocation();
        for (int arc : whole == null ? List.<Integer>of() : whole.overloads().keySet()) {
            double load = 0;
            for (Demand demand : users(whole, arc)) {
                if (problem.widthFor(load + demand.loadMbps) > problem.graph.bandwidth[arc]) {
                    guess.ban(demand.number, arc).changes++;
                } else {
                    load += demand.loadMbps;
                }
            }
        }
        return guess.changes > 0 ? guess : null;
    }
}
