package org.snr.spanedge.search;

import org.snr.spanedge.search.TaskProblem.SlotOwner;
import org.snr.spanedge.search.TaskTree.Edge;

/**
 * Lets the recurrences count the slots of neighbours that share a node. Rents alone would put a whole chain on one small
 * node, where its streams are free, and the bound would miss what they must cost.
 *
 * <p>A vertex's level is the slots that it takes together with all below it that are joined to it without leaving the
 * node. A state is a position among the task's nodes and a level, and tables hold {@link #count} states for each position.
 */
final class SlotLevels {
    /** The work grows with the square of this, and on larger nodes there is less to gain. */
    private static final int MOST_ROOM = 8;

    /** One where no slots are counted. */
    final int count;

    private final TaskProblem problem;
    private final TaskTree tree;
    private final Subproblem sub;

    /** By node: the highest level. Zero where slots are not counted. */
    private final int[] room;

    SlotLevels(TaskProblem problem, TaskTree tree, Subproblem sub, Multipliers.Prices prices) {
        this.problem = problem;
        this.tree = tree;
        this.sub = sub;
        room = new int[problem.graph.size];
        int most = 0;
        // One search from all nodes at once cannot keep a route from ending where it began, but one link can.
        for (int node = 0; problem.graph.direct && node < room.length; node++) {
            int left = problem.freeSlots[node] - sub.taken[node];
            room[node] = prices.isScarce(node) && left <= MOST_ROOM ? left : 0;
            most = Math.max(most, room[node]);
        }
        count = most + 1;
    }

    int room(int node) {
        return room[node];
    }

    /** The level of the task by itself. Slots that are taken for certain are already out of the room. */
    int of(int task, int node) {
        int owner = problem.ownerOf.get(task);
        if (room[node] == 0 || owner == TaskProblem.NO_OWNER || sub.isOpen(owner, node)) {
            return 0;
        }
        SlotOwner own = problem.owners.get(owner);
        return own.tasks.size() == 1 ? own.slots : 0;
    }

    /** Whether the child's level adds to the parent's. Only one parent may count it, since two could meet again. */
    boolean addsUp(Edge edge) {
        return count > 1
                && edge.child.parents.get(0) == edge
                && tree.vertexOf[edge.child.task] != null
                && tree.vertexOf[edge.parent.task] != null;
    }
}
