package org.snr.spanedge.search;

import java.util.Arrays;
import java.util.List;
import org.snr.spanedge.search.TaskProblem.SlotOwner;
import org.snr.spanedge.search.TaskTree.Edge;
import org.snr.spanedge.search.TaskTree.Vertex;

/**
 * Lagrange multipliers: prices on what the recurrences cannot see. No true answer pays more for them than it is given
 * back, so the recurrences stay a lower bound whatever their values. Subgradient steps raise that bound.
 *
 * <p>They are a rent on each slot, the part of its owner's charge that each copy of a split operator pays, and fees that
 * sum to zero among the parents of a vertex, to make them agree on its site. Each kind is in rows, by node.
 */
final class Multipliers {
    /** A step keeps this much of the one before it, which damps the zigzag. */
    private static final double MOMENTUM = 0.6;

    private final TaskProblem problem;
    private final TaskTree tree;

    /** The rents, then the parts by task, then the fees by demand. A row is null where there is no such multiplier. */
    private final double[][] rows;

    /** The step that led here; null at first. */
    private final double[][] lastStep;

    Multipliers(TaskProblem problem, TaskTree tree) {
        this(problem, tree, new double[1 + problem.sites.size() + tree.edges.length][], null);
        rows[0] = new double[problem.graph.size];
        for (SlotOwner owner : problem.owners) {
            int copies = owner.tasks.size();
            for (int task : copies > 1 ? owner.tasks : List.<Integer>of()) {
                rows[1 + task] = Arrays.stream(owner.charges)
                        .map(charge -> charge / copies)
                        .toArray();
            }
        }
        for (Edge edge : tree.edges) {
            if (edge != null && edge.child.parents.size() > 1) {
                rows[feeRow(edge)] = new double[problem.graph.size];
            }
        }
    }

    private Multipliers(TaskProblem problem, TaskTree tree, double[][] rows, double[][] lastStep) {
        this.problem = problem;
        this.tree = tree;
        this.rows = rows;
        this.lastStep = lastStep;
    }

    /** How many there are. */
    long size() {
        return Arrays.stream(rows).filter(row -> row != null).count() * problem.graph.size;
    }

    private int feeRow(Edge edge) {
        return 1 + problem.sites.size() + edge.number;
    }

    /** By node; null for a child with one parent. */
    double[] fees(Edge edge) {
        return rows[feeRow(edge)];
    }

    /** These multipliers in one subproblem. */
    final class Prices {
        private final Subproblem sub;

        /** By node: whether more slots could be asked of it than it has. Elsewhere there is no rent. */
        private final boolean[] scarce;

        /** By node: the slots that split operators take in the bound. */
        private final double[] splitSlots;

        /** By owner and node: whether a split operator takes its slots there in the bound; null if it is not split. */
        private final boolean[][] runs;

        /** The part of the bound that is not in the recurrences. */
        double constant = problem.fixedCost;

        Prices(Subproblem sub) {
            this.sub = sub;
            int nodes = problem.graph.size;
            scarce = new boolean[nodes];
            splitSlots = new double[nodes];
            runs = new boolean[problem.owners.size()][];
            findScarce();
            for (int owner = 0; owner < runs.length; owner++) {
                if (problem.owners.get(owner).tasks.size() > 1) {
                    priceSplit(owner);
                }
            }
        }

        private void findScarce() {
            long[] asked = Arrays.stream(sub.taken).asLongStream().toArray();
            int[] askedBy = new int[asked.length];
            for (int owner = 0; owner < runs.length; owner++) {
                SlotOwner own = problem.owners.get(owner);
                for (int task : own.tasks) {
                    for (int node : sub.sites[task]) {
                        asked[node] += askedBy[node] == owner + 1 || sub.isOpen(owner, node) ? 0 : own.slots;
                        askedBy[node] = owner + 1;
                    }
                }
            }
            for (int node = 0; node < asked.length; node++) {
                scarce[node] = asked[node] > problem.freeSlots[node];
                constant -= rent(node) * problem.freeSlots[node];
            }
        }

        /** Where the copies' parts come to more than the charge, the bound gives the difference back. */
        private void priceSplit(int owner) {
            SlotOwner own = problem.owners.get(owner);
            double[] paid = new double[scarce.length];
            for (int task : own.tasks) {
                for (int node : sub.sites[task]) {
                    paid[node] += part(task, node);
                }
            }
            runs[owner] = new boolean[paid.length];
            for (int node = 0; node < paid.length; node++) {
                if (sub.isOpen(owner, node) || paid[node] > charge(own, node)) {
                    runs[owner][node] = true;
                    splitSlots[node] += own.slots;
                    constant += charge(own, node) - paid[node];
                }
            }
        }

        boolean isScarce(int node) {
            return scarce[node];
        }

        double rent(int node) {
            return scarce[node] ? rows[0][node] : 0;
        }

        double charge(SlotOwner owner, int node) {
            return owner.charges[node] + owner.slots * rent(node);
        }

        private double part(int task, int node) {
            int owner = problem.ownerOf.get(task);
            return sub.isOpen(owner, node) || charge(problem.owners.get(owner), node) == 0 && !scarce[node]
                    ? 0
                    : rows[1 + task][node];
        }

        /** What the task pays at each of its nodes. */
        double[] of(int task) {
            int[] nodes = sub.sites[task];
            double[] costs = new double[nodes.length];
            if (problem.ownerOf.get(task) != TaskProblem.NO_OWNER) {
                SlotOwner owner = problem.owners.get(problem.ownerOf.get(task));
                for (int i = 0; i < nodes.length; i++) {
                    costs[i] = owner.tasks.size() == 1 ? charge(owner, nodes[i]) : part(task, nodes[i]);
                }
            }
            return costs;
        }

        /** The multipliers one step on, of a length that would raise the bound by so much; null if none would. */
        Multipliers step(RelaxedAnswer relaxed, double rise) {
            double[][] slopes = new double[rows.length][];
            slopeOfSlots(relaxed, slopes);
            slopeOfFees(relaxed, slopes);
            if (squared(slopes) < 1e-12) {
                return null;
            }
            for (int row = 0; lastStep != null && row < rows.length; row++) {
                for (int node = 0; slopes[row] != null && node < scarce.length; node++) {
                    boolean atFloor = row <= problem.sites.size() && rows[row][node] == 0 && lastStep[row][node] < 0;
                    slopes[row][node] += atFloor ? 0 : MOMENTUM * lastStep[row][node];
                }
            }
            double length = rise / Math.max(1e-3, squared(slopes));
            double[][] next = new double[rows.length][];
            for (int row = 0; row < rows.length; row++) {
                next[row] = rows[row] == null ? null : rows[row].clone();
                for (int node = 0; next[row] != null && node < scarce.length; node++) {
                    double moved = next[row][node] + length * slopes[row][node];
                    next[row][node] = moved < 0 && row <= problem.sites.size() ? 0 : moved;
                }
            }
            return new Multipliers(problem, tree, next, slopes);
        }

        private double squared(double[][] slopes) {
            double sum = 0;
            for (double[] row : slopes) {
                for (int node = 0; row != null && node < row.length; node++) {
                    sum += row[node] * row[node];
                }
            }
            return sum;
        }

        private void slopeOfSlots(RelaxedAnswer relaxed, double[][] slopes) {
            double[] asked = splitSlots.clone();
            for (int owner = 0; owner < runs.length; owner++) {
                SlotOwner own = problem.owners.get(owner);
                for (int task : own.tasks) {
                    if (runs[owner] == null) {
                        relaxed.sitesOf(task).forEach((node, share) -> asked[node] += share * own.slots);
                    } else {
                        slopes[1 + task] = slopeOfPart(relaxed, owner, task);
                    }
                }
            }
            for (int node = 0; node < asked.length; node++) {
                double over = asked[node] - problem.freeSlots[node];
                asked[node] = scarce[node] && (over > 0 || rent(node) > 0) ? over : 0;
            }
            slopes[0] = asked;
        }

        private double[] slopeOfPart(RelaxedAnswer relaxed, int owner, int task) {
            double[] used = new double[scarce.length];
            relaxed.sitesOf(task).forEach((node, share) -> used[node] = share);
            double[] slope = new double[scarce.length];
            for (int node : sub.sites[task]) {
                if (!sub.isOpen(owner, node) && (scarce[node] || problem.owners.get(owner).charges[node] > 0)) {
                    slope[node] = used[node] - (runs[owner][node] && part(task, node) > 0 ? 1 : 0);
                }
            }
            return slope;
        }

        private void slopeOfFees(RelaxedAnswer relaxed, double[][] slopes) {
            for (Vertex vertex : tree.vertices) {
                for (Edge edge : vertex.parents.size() > 1 ? vertex.parents : List.<Edge>of()) {
                    double[] slope = new double[scarce.length];
                    relaxed.sitesOf(vertex.task).forEach((node, share) -> slope[node] -= share);
                    relaxed.uses(edge).forEach(use -> slope[use.childNode] += use.share);
                    slopes[feeRow(edge)] = slope;
                }
            }
        }
    }
}
