package org.snr.spanedge.tasks;

import java.util.LinkedHashSet;
import java.util.Set;
import org.snr.job.DataSource;
import org.snr.job.Operator;

/** A source at one of its sites, a sink, or one copy of an operator. */
public final class Task {
    private static final Object WHOLE_JOB = new Object();

    public final int number;
    public final String name;

    /** Null for a source or a sink. */
    public final Operator operator;

    /** Its position among the copies of its operator, or among the sites of its source. */
    public final int copy;

    /** Null where the scheduler chooses it. */
    public final String site;

    /** The sources whose {@code stayWithin} binds the data that it takes in. */
    public final Set<DataSource> boundBy = new LinkedHashSet<>();

    /** The sources with a {@code stayWithin} that its data is made from, exported or not. */
    public final Set<DataSource> madeFrom = new LinkedHashSet<>();

    Task(int number, String name, Operator operator, int copy, String site) {
        this.number = number;
        this.name = name;
        this.operator = operator;
        this.copy = copy;
        this.site = site;
    }

    /** What takes the slots: the whole job, or its group, or else its operator. */
    public Object owner() {
        if (operator.sharesSlots()) {
            return WHOLE_JOB;
        }
        return operator.group().isPresent() ? operator.group().get() : operator;
    }

    public boolean isInGlobalGroup() {
        return operator != null && operator.group().isPresent() && !operator.isLocal();
    }
}
