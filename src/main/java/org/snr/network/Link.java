package org.snr.network;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;

/**
 * One direction of a connection between two nodes.
 *
 * <p>In a {@link Network}, an unknown value has been replaced by an {@linkplain Origin#ASSUMED assumed} one, so a value
 * is missing only when no link has that kind. The plain getters then give NaN, never zero.
 */
public final class Link {
    private final String id;
    private final String from;
    private final String to;
    private final Value[] values;

    private Link(String id, String from, String to, Value[] values) {
        this.id = Objects.requireNonNull(id);
        this.from = Objects.requireNonNull(from);
        this.to = Objects.requireNonNull(to);
        this.values = values;
    }

    /** A link of which nothing is known yet. Its id tells it from parallel links. */
    public static Link of(String id, String from, String to) {
        return new Link(id, from, to, new Value[3]);
    }

    /** The same link with one value set. A bandwidth of zero is a link that is full. */
    public Link with(Criterion criterion, Value value) {
        double amount = value.amount();
        if (amount < 0 || !Double.isFinite(amount)) {
            throw new BadInputException(criterion + " " + amount + (amount < 0 ? " is negative" : " is not finite"));
        }
        Value[] changed = values.clone();
        changed[criterion.ordinal()] = value;
        return new Link(id, from, to, changed);
    }

    /** The opposite direction, with the same values. */
    public Link reversed(String reverseId) {
        return new Link(reverseId, to, from, values);
    }

    public String id() {
        return id;
    }

    public String from() {
        return from;
    }

    public String to() {
        return to;
    }

    public Optional<Value> value(Criterion criterion) {
        return Optional.ofNullable(values[criterion.ordinal()]);
    }

    /** Whether the value is there and not assumed. */
    public boolean knows(Criterion criterion) {
        Value value = values[criterion.ordinal()];
        return value != null && !value.isAssumed();
    }

    public double amount(Criterion criterion) {
        Value value = values[criterion.ordinal()];
        return value == null ? Double.NaN : value.amount();
    }

    public double delayMs() {
        return amount(Criterion.DELAY);
    }

    public double bandwidthMbps() {
        return amount(Criterion.BANDWIDTH);
    }

    public double costPerGb() {
        return amount(Criterion.COST);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Link)) {
            return false;
        }
        Link link = (Link) other;
        return id.equals(link.id) && from.equals(link.from) && to.equals(link.to) && Arrays.equals(values, link.values);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return id;
    }
}
