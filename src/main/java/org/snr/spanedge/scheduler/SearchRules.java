package org.snr.spanedge.scheduler;

import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.snr.job.Group;
import org.snr.spanedge.routing.CostRouter;
import org.snr.spanedge.tasks.LocatedJob;

/** What one search minimises, and how its rules differ from the job's own. Only {@link #with} changes it, in a copy. */
final class SearchRules implements Cloneable {
    LocatedJob job;
    CostRouter router;

    /** Whether slots are paid for. */
    boolean paysForSlots;

    /** Every rate is multiplied by this where it is a weight. */
    double scale = 1;

    /** The steps after which a search that has an answer ends. */
    long effort = Long.MAX_VALUE;

    /** The multiple of its bandwidth that a link carries; infinite where links do not bind. */
    double linkFactor = 1;

    /** By site: the slots that it has besides its own. */
    ToIntFunction<String> moreSlots = site -> 0;

    boolean keepsResidency = true;

    /** Operators that count as exportable. */
    Set<String> exported = Set.of();

    /** The key of the job file whose value has drifted: by one factor for the cost, and by another for the links. */
    String drifted = "";

    double costFactor = 1;
    double loadFactor = 1;

    /** By group or operator: the node away from which it pays {@link #moveCharge}. Infinity keeps it there, whole. */
    Map<Object, Integer> homes = Map.of();

    double moveCharge;

    SearchRules(LocatedJob job, CostRouter router) {
        this.job = job;
        this.router = router;
    }

    /** The least bill. */
    static SearchRules billing(LocatedJob job) {
        return new SearchRules(job, job.billing()).with(rules -> rules.paysForSlots = job.slotPrices != null);
    }

    SearchRules with(Consumer<SearchRules> change) {
        try {
            SearchRules changed = (SearchRules) clone();
            change.accept(changed);
            return changed;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    SearchRules withoutLinks() {
        return with(rules -> rules.linkFactor = Double.POSITIVE_INFINITY);
    }

    /** Only the routes are left to choose. */
    SearchRules fixedTo(Map<Object, Integer> nodes) {
        return with(rules -> {
            rules.homes = nodes;
            rules.moveCharge = Double.POSITIVE_INFINITY;
        });
    }

    int freeSlots(int node) {
        long slots =
                (long) job.freeSlots[node] + moreSlots.applyAsInt(job.node(node).id());
        return (int) Math.min(Integer.MAX_VALUE, slots);
    }

    /** What a group or an operator pays for running at the node. */
    double charge(Object owner, int slots, int node) {
        boolean moves = !isFixed() && !homes.isEmpty() && homes.getOrDefault(owner, node) != node;
        return (paysForSlots ? slots * job.slotPrices[node] : 0) + (moves ? moveCharge : 0);
    }

    /** What the local groups pay, which no choice changes. */
    double localBill() {
        double dollars = 0;
        for (Group group : job.graph.groups()) {
            for (String site : job.sites.of(group)) {
                dollars += charge(group, group.slots(), job.network.indexOf(site));
            }
        }
        return dollars;
    }

    boolean isFixed() {
        return moveCharge == Double.POSITIVE_INFINITY;
    }
}
