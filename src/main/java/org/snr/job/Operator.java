package org.snr.job;

import java.util.List;
import java.util.Optional;
import org.snr.network.BadInputException;

/** One step of a job. It is immutable: each {@code with} method gives another. */
public final class Operator implements Cloneable {
    private final String name;
    private Group group;
    private List<DataSource> sources = List.of();
    private double rateMbps = Double.NaN;
    private double outputRatio = Double.NaN;
    private int slots = 1;
    private boolean sharesSlots;
    private String site;
    private boolean splittable;
    private boolean exportable;

    /** One that may run anywhere, whole, in one slot, and whose output is unknown. */
    public Operator(String name) {
        this.name = name;
    }

    private Operator copy() {
        try {
            return (Operator) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** It then runs where the group does, in the group's slots. */
    public Operator withGroup(Group its) {
        Operator changed = copy();
        changed.group = its;
        return changed;
    }

    public Operator withSources(List<DataSource> read) {
        Operator changed = copy();
        changed.sources = List.copyOf(read);
        return changed;
    }

    /**
     * What it sends to each consumer. One of the two at most is given, and the other is NaN.
     *
     * @param mbps from each copy, whatever that takes in
     * @param ratio bytes out over bytes in
     */
    public Operator withOutput(double mbps, double ratio) {
        if (!Double.isNaN(mbps) && !Double.isNaN(ratio)) {
            throw new BadInputException(this + " has both rateMbps and outputRatio; give one of them");
        }
        Operator changed = copy();
        changed.rateMbps = Stream.checkAmount(this + ": rate", mbps);
        changed.outputRatio = Stream.checkAmount(this + ": outputRatio", ratio);
        return changed;
    }

    public Operator withSlots(int taken) {
        Operator changed = copy();
        changed.slots = Group.checkSlots(toString(), taken);
        return changed;
    }

    /** It then shares these slots at each site with all other operators that do, which must take as many. */
    public Operator withSharedSlots(int taken) {
        Operator changed = withSlots(taken);
        changed.sharesSlots = true;
        return changed;
    }

    /** @param only an id or a unique label */
    public Operator withSite(String only) {
        Operator changed = copy();
        changed.site = only;
        return changed;
    }

    public Operator withSplittable(boolean may) {
        Operator changed = copy();
        changed.splittable = may;
        return changed;
    }

    public Operator withExportable(boolean is) {
        Operator changed = copy();
        changed.exportable = is;
        return changed;
    }

    public String name() {
        return name;
    }

    public Optional<Group> group() {
        return Optional.ofNullable(group);
    }

    /** The one site where it may run, if there is such a rule. */
    public Optional<String> site() {
        return Optional.ofNullable(site);
    }

    public boolean sharesSlots() {
        return sharesSlots;
    }

    public boolean isLocal() {
        return group != null && group.isLocal();
    }

    public List<DataSource> sources() {
        return sources;
    }

    /** NaN if it is not given. */
    public double rateMbps() {
        return rateMbps;
    }

    /** NaN if it is not given. */
    public double outputRatio() {
        return outputRatio;
    }

    /** What it takes at each site where it runs, together with the rest of its group. */
    public int slots() {
        return group == null ? slots : group.slots();
    }

    /** Whether the scheduler may run it as several copies. A group's own rule comes first. */
    public boolean isSplittable() {
        return splittable && group == null;
    }

    /** Whether its output is free of every {@link DataSource#stayWithin()}. */
    public boolean isExportable() {
        return exportable;
    }

    @Override
    public String toString() {
        return "operator " + name;
    }
}
