package org.snr.placement.search;

import java.util.Arrays;

/** Ordering on primitive arrays, which the JDK does only with boxing. */
final class Ranking {
    private Ranking() {}

    /** The first {@code count} items by rising key, equal ones in their given order. */
    static int[] sorted(int[] items, int count, double[] keyByItem) {
        double[] keys = new double[count];
        for (int i = 0; i < count; i++) {
            keys[i] = keyByItem[items[i]];
        }
        Arrays.sort(keys);
        int[] sorted = new int[count];
        int[] ties = new int[count];
        for (int i = 0; i < count; i++) {
            double key = keyByItem[items[i]];
            int low = 0;
            int high = count - 1;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (keys[middle] < key) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            sorted[low + ties[low]++] = items[i];
        }
        return sorted;
    }

    /**
     * The value that would be at {@code rank} if the first {@code count} were sorted. They must be finite, and both
     * arrays are overwritten. This is quickselect without branches, which the processor could not predict.
     */
    static double select(double[] values, double[] spare, int count, int rank) {
        double[] from = values;
        double[] above = spare;
        int size = count;
        int wanted = rank;
        while (size > 1) {
            double pivot = from[size >> 1];
            int lower = 0;
            int higher = 0;
            for (int i = 0; i < size; i++) {
                double value = from[i];
                from[lower] = value;
                above[higher] = value;
                lower += isBelow(value, pivot);
                higher += isBelow(pivot, value);
            }
            if (wanted < lower) {
                size = lower;
            } else if (wanted < size - higher) {
                return pivot;
            } else {
                wanted -= size - higher;
                size = higher;
                double[] emptied = from;
                from = above;
                above = emptied;
            }
        }
        return from[0];
    }

    /** 1 or 0, from the sign of the difference. At most one of the two may be infinite. */
    static int isBelow(double value, double limit) {
        return (int) (Double.doubleToRawLongBits(value - limit) >>> 63);
    }
}
