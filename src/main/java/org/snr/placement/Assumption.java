package org.snr.placement;

import java.util.Objects;
import org.snr.network.Criterion;
import org.snr.option.Decimals;

/** A link value that was unknown, and the amount that stood in for it. */
public final class Assumption {
    private final String link;
    private final Criterion criterion;
    private final double amount;

    public Assumption(String link, Criterion criterion, double amount) {
        this.link = Objects.requireNonNull(link);
        this.criterion = Objects.requireNonNull(criterion);
        this.amount = amount;
    }

    /** The link's id. */
    public String link() {
        return link;
    }

    public Criterion criterion() {
        return criterion;
    }

    public double amount() {
        return amount;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Assumption)) {
            return false;
        }
        Assumption that = (Assumption) other;
        return link.equals(that.link) && criterion == that.criterion && Double.compare(amount, that.amount) == 0;
    }

    @Override
    public int hashCode() {
        return link.hashCode() * 3 + criterion.ordinal();
    }

    @Override
    public String toString() {
        return link + ": " + criterion + " " + Decimals.roundedUp(amount) + " " + criterion.unit();
    }
}
