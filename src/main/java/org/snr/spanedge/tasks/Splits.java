package org.snr.spanedge.tasks;

import java.util.ArrayList;
import java.util.List;

/**
 * Goes through the ways to deal out inputs among the copies of splittable operators that send at a fixed rate.
 *
 * <p>Each input in turn starts a copy of its own or joins an earlier one. The choices so far are replayed, and then
 * advanced like an odometer, so later operators may have as many inputs as the earlier choices give them.
 */
public final class Splits {
    /** For each choice: the option taken, and how many there are. */
    private final List<int[]> choices = new ArrayList<>();

    private final boolean whole;
    private int replayed;

    /** @param whole whether this is only the way that has one copy of each; otherwise it starts with the most copies */
    public Splits(boolean whole) {
        this.whole = whole;
    }

    /** The copy that takes the next input, given how many there are so far; that number itself for a new one. */
    int copyFor(int copies) {
        if (whole || copies == 0) {
            return 0;
        }
        if (replayed == choices.size()) {
            choices.add(new int[] {0, copies + 1});
        }
        return copies - choices.get(replayed++)[0];
    }

    /** Moves to the next way; false after the last. */
    public boolean advance() {
        replayed = 0;
        while (!choices.isEmpty()) {
            int[] last = choices.get(choices.size() - 1);
            if (++last[0] < last[1]) {
                return true;
            }
            choices.remove(choices.size() - 1);
        }
        return false;
    }
}
