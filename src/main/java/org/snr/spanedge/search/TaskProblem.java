package org.snr.spanedge.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.snr.placement.search.Graph;
import org.snr.spanedge.routing.CostRouter;

/**
 * Tasks to put on nodes, and demands to route between them. The cost is each demand's weight times its route's price,
 * plus what each owner pays at each node where it has a task.
 */
public final class TaskProblem {
    public static final int NO_OWNER = -1;

    final CostRouter router;
    final Graph graph;
    final int[] freeSlots;
    final double linkFactor;
    final double fixedCost;

    /** False if it is {@link #withoutPrices}. */
    boolean isPriced = true;

    final List<int[]> sites = new ArrayList<>();
    final List<Integer> ownerOf = new ArrayList<>();
    final List<SlotOwner> owners = new ArrayList<>();
    final List<Demand> demands = new ArrayList<>();
    private List<Demand> timed;

    /** Takes its slots once at each node where any of its tasks runs. */
    static final class SlotOwner {
        final int slots;
        final double[] charges;
        final List<Integer> tasks = new ArrayList<>();

        SlotOwner(int slots, double[] charges) {
            this.slots = slots;
            this.charges = charges;
        }
    }

    /**
     * @param freeSlots by node
     * @param linkFactor the multiple of its bandwidth that a link carries; infinite where links do not bind
     * @param fixedCost what every answer pays besides
     */
    public TaskProblem(CostRouter router, int[] freeSlots, double linkFactor, double fixedCost) {
        this.router = router;
        graph = router.graph;
        this.freeSlots = freeSlots;
        this.linkFactor = linkFactor;
        this.fixedCost = fixedCost;
    }

    /**
     * @param charges by node, what it pays there
     * @return its number
     */
    public int addOwner(int slots, double[] charges) {
        owners.add(new SlotOwner(slots, charges));
        return owners.size() - 1;
    }

    /** Tasks are numbered in the order of adding. The nodes must rise. */
    public void addTask(int[] nodes, int owner) {
        if (owner != NO_OWNER) {
            owners.get(owner).tasks.add(sites.size());
        }
        sites.add(nodes);
        ownerOf.add(owner);
    }

    /** Demands are numbered in the order of adding. */
    public void add(Demand demand) {
        demand.number = demands.size();
        demands.add(demand);
    }

    /** The same where nothing has a price, so that any answer is the cheapest. */
    TaskProblem withoutPrices() {
        TaskProblem free = new TaskProblem(router, freeSlots, linkFactor, 0);
        free.isPriced = false;
        double[] nothing = new double[graph.size];
        owners.forEach(owner -> free.addOwner(owner.slots, nothing));
        for (int task = 0; task < sites.size(); task++) {
            free.addTask(sites.get(task), ownerOf.get(task));
        }
        demands.forEach(demand -> free.add(demand.withoutWeight()));
        return free;
    }

    /** Each after all those that reach its sender. */
    List<Demand> timedDemands() {
        if (timed == null) {
            timed = new ArrayList<>(demands);
            timed.removeIf(demand -> !demand.timed);
            timed.sort(Comparator.comparingInt(demand -> demand.from));
        }
        return timed;
    }

    /** Whether it has one node and takes no slot, so that nothing about it is left to choose. */
    boolean isPinned(int task) {
        return sites.get(task).length == 1 && ownerOf.get(task) == NO_OWNER;
    }

    /** No answer costs more, so a bound above this proves that there is none. */
    double mostCost() {
        double most = fixedCost;
        for (Demand demand : demands) {
            most += demand.weight * router.mostPrice;
        }
        for (SlotOwner owner : owners) {
            most += owner.tasks.size() * Arrays.stream(owner.charges).max().orElse(0);
        }
        return most;
    }

    /** The least bandwidth of a link that carries so much. A load that fills a link but for rounding fits. */
    double widthFor(double loadMbps) {
        return loadMbps / linkFactor * (1 - 1e-12);
    }
}
