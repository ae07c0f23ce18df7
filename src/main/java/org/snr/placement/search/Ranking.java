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

    /** Moves the {@code rank + 1} least of the first {@code count} values to the front, the largest of them last. */
    static double select(double[] values, int count, int rank) {
        int low = 0;
        int high = count - 1;
        while (low < high) {
            double pivot = values[rank];
            int left = low;
            int right = high;
            while (left <= right) {
                while (values[left] < pivot) {
                    left++;
                }
                while (values[right] > pivot) {
                    right--;
                }
                if (left <= right) {
                    double swapped = values[left];
                    values[left++] = values[right];
                    values[right--] = swapped;
                }
            }
            low = right < rank ? left : low;
            high = rank < left ? right : high;
        }
        return values[rank];
    }
}
