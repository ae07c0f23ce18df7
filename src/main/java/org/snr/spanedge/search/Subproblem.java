package org.snr.spanedge.search;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.snr.spanedge.routing.AllowedArcs;
import org.snr.spanedge.search.TaskProblem.SlotOwner;
import org.snr.spanedge.search.TaskTree.Edge;

/** The answers that are left in one branch of the search. Its arrays' elements are replaced, and never changed. */
final class Subproblem {
    private final TaskProblem problem;

    /** By task: the nodes that it may still take. */
    final int[][] sites;

    /** By demand: the arcs that it may not take. */
    private final int[][] banned;

    /** By demand: arcs on which it counts, because the answers in which it avoids them lie in other branches. */
    private final int[][] held;

    /** The owners and nodes at which slots are taken for certain. */
    private final BitSet open;

    /** By node: the slots that are taken for certain. */
    final int[] taken;

    Multipliers multipliers;
    double bound;

    /** How many times it has been narrowed. */
    int changes;

    Subproblem(TaskProblem problem, Multipliers multipliers) {
        this.problem = problem;
        sites = problem.sites.toArray(new int[0][]);
        banned = new int[problem.demands.size()][];
        Arrays.fill(banned, AllowedArcs.NO_ARCS);
        held = banned.clone();
        open = new BitSet();
        taken = new int[problem.graph.size];
        this.multipliers = multipliers;
        bound = problem.fixedCost;
    }

    Subproblem(Subproblem other) {
        problem = other.problem;
        sites = other.sites.clone();
        banned = other.banned.clone();
        held = other.held.clone();
        open = (BitSet) other.open.clone();
        taken = other.taken.clone();
        multipliers = other.multipliers;
        bound = other.bound;
    }

    AllowedArcs allowedArcs(Edge edge) {
        Demand demand = edge.demand;
        return new AllowedArcs(demand.weight, problem.widthFor(demand.loadMbps), demand.zone, banned[edge.number]);
    }

    Subproblem keep(int task, IntPredicate test) {
        int[] all = sites[task];
        int[] kept = new int[all.length];
        int count = 0;
        for (int node : all) {
            if (test.test(node)) {
                kept[count++] = node;
            }
        }
        if (count < all.length) {
            sites[task] = Arrays.copyOf(kept, count);
            changes++;
        }
        return this;
    }

    boolean allows(int task, int node) {
        return Arrays.binarySearch(sites[task], node) >= 0;
    }

    Subproblem ban(int demand, int arc) {
        banned[demand] = with(banned[demand], arc);
        return this;
    }

    void hold(int demand, int arc) {
        held[demand] = with(held[demand], arc);
    }

    boolean holds(int demand, int arc) {
        return Arrays.stream(held[demand]).anyMatch(each -> each == arc);
    }

    private static int[] with(int[] arcs, int arc) {
        int[] more = Arrays.copyOf(arcs, arcs.length + 1);
        more[arcs.length] = arc;
        return more;
    }

    boolean isOpen(int owner, int node) {
        return open.get(owner * taken.length + node);
    }

    boolean hasRoom(int owner, int node) {
        return isOpen(owner, node) || problem.owners.get(owner).slots <= problem.freeSlots[node] - taken[node];
    }

    /** The owner takes its slots at the node. Without room for them it is left no node at all. */
    Subproblem open(int owner, int node) {
        SlotOwner own = problem.owners.get(owner);
        if (!hasRoom(owner, node)) {
            keep(own.tasks.get(0), any -> false);
        } else if (!isOpen(owner, node)) {
            open.set(owner * taken.length + node);
            taken[node] += own.slots;
            changes++;
            if (own.tasks.size() == 1) {
                keep(own.tasks.get(0), each -> each == node);
            }
        }
        return this;
    }

    Subproblem close(int owner, int node) {
        problem.owners.get(owner).tasks.forEach(task -> keep(task, each -> each != node));
        return this;
    }

    /** Takes the slots of tasks that have one node left, and takes full nodes from the others. False if none fits. */
    boolean settle() {
        for (int before = -1; before != changes; ) {
            before = changes;
            for (int task = 0; task < sites.length; task++) {
                int owner = problem.ownerOf.get(task);
                if (owner != TaskProblem.NO_OWNER) {
                    keep(task, node -> hasRoom(owner, node));
                    if (sites[task].length == 1) {
                        open(owner, sites[task][0]);
                    }
                }
                if (sites[task].length == 0) {
                    return false;
                }
            }
        }
        return hasSlotsInAll();
    }

    private boolean hasSlotsInAll() {
        boolean[] counted = new boolean[taken.length];
        long spare = 0;
        for (SlotOwner owner : problem.owners) {
            spare -= owner.slots;
            for (int node : sites[owner.tasks.get(0)]) {
                spare += counted[node] ? 0 : problem.freeSlots[node];
                counted[node] = true;
            }
        }
        return spare >= 0;
    }
}
