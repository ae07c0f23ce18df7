package org.snr.onos;

import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;

/** Advice that other workers would now be clearly better. */
public final class Drift {
    private final OptionalInt gainPercent;
    private final List<String> leaving;
    private final List<String> joining;

    public Drift(OptionalInt gainPercent, List<String> leaving, List<String> joining) {
        this.gainPercent = gainPercent;
        this.leaving = List.copyOf(leaving);
        this.joining = List.copyOf(joining);
    }

    /** What the move takes off the score; empty when the present workers no longer meet the request at all. */
    public OptionalInt gainPercent() {
        return gainPercent;
    }

    public List<String> leaving() {
        return leaving;
    }

    public List<String> joining() {
        return joining;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Drift
                && gainPercent.equals(((Drift) other).gainPercent)
                && leaving.equals(((Drift) other).leaving)
                && joining.equals(((Drift) other).joining);
    }

    @Override
    public int hashCode() {
        return Objects.hash(gainPercent, leaving, joining);
    }

    @Override
    public String toString() {
        return "moving from " + String.join(", ", leaving) + " to " + String.join(", ", joining) + " would "
                + (gainPercent.isPresent() ? "gain " + gainPercent.getAsInt() + "%" : "meet the request again");
    }
}
