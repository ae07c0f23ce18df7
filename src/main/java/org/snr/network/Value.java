package org.snr.network;

import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** An amount in its {@link Criterion}'s unit, and where it came from. */
public final class Value {
    private final double amount;
    private final Origin origin;
    private final Instant measuredAt;

    private Value(double amount, Origin origin, Instant measuredAt) {
        this.amount = amount;
        this.origin = Objects.requireNonNull(origin);
        this.measuredAt = measuredAt;
    }

    public static Value of(double amount, Origin origin) {
        return new Value(amount, origin, null);
    }

    /** The same value, resting on a measurement taken at the given time. */
    public Value measuredAt(Instant time) {
        return new Value(amount, origin, time);
    }

    /** Another amount of the same origin and age, such as a capacity less its load. */
    public Value withAmount(double other) {
        return new Value(other, origin, measuredAt);
    }

    public double amount() {
        return amount;
    }

    public Origin origin() {
        return origin;
    }

    public boolean isAssumed() {
        return origin == Origin.ASSUMED;
    }

    public Optional<Instant> measuredAt() {
        return Optional.ofNullable(measuredAt);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Value
                && Double.compare(amount, ((Value) other).amount) == 0
                && origin == ((Value) other).origin;
    }

    @Override
    public int hashCode() {
        return Objects.hash(amount, origin);
    }

    @Override
    public String toString() {
        return amount + " (" + origin + ")";
    }
}
