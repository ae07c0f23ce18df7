package org.snr.spanedge.tasks;

import org.snr.job.DataSource;
import org.snr.job.Operator;
import org.snr.job.Stream;

/** An edge of a {@link TaskGraph}: a stream or a source's data, from one task to another. */
public final class Transfer {
    public final Task from;
    public final Task to;

    /** The key of the job file that gives its rate, such as {@code sources.clicks.rateMbps}. */
    public final String key;

    /** That key's value; NaN if it is missing. */
    public final double given;

    public final boolean isRatio;

    private Transfer(Task from, Task to, String key, double given, boolean isRatio) {
        this.from = from;
        this.to = to;
        this.key = key;
        this.given = given;
        this.isRatio = isRatio;
    }

    public static Transfer of(Task from, Task to, DataSource source) {
        return new Transfer(from, to, "sources." + source.type() + ".rateMbps", source.rateMbps(), false);
    }

    public static Transfer of(Task from, Task to, Stream stream) {
        Operator sender = from.operator;
        if (!Double.isNaN(stream.rateMbps())) {
            String key = (to.operator == null ? "sinks." : "operators.") + to.name + ".inputs." + from.name;
            return new Transfer(from, to, key, stream.rateMbps(), false);
        }
        return Double.isNaN(sender.outputRatio())
                ? new Transfer(from, to, "operators." + from.name + ".rateMbps", sender.rateMbps(), false)
                : new Transfer(from, to, "operators." + from.name + ".outputRatio", sender.outputRatio(), true);
    }

    /** Whether it closes a cycle. */
    public boolean isFeedback() {
        return from.number >= to.number;
    }

    /** Whether its ends share a site in every schedule. */
    public boolean isInternal() {
        return from.site != null
                ? from.site.equals(to.site)
                : from.isInGlobalGroup() && to.isInGlobalGroup() && from.owner() == to.owner();
    }

    @Override
    public String toString() {
        return from.name + " > " + to.name;
    }
}
