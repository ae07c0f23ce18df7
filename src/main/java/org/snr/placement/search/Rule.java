package org.snr.placement.search;

import java.util.Arrays;

/**
 * A demand on the chosen sites as a whole, met by adding sites: so many slots, so many failure domains. An instance
 * keeps count while a search adds and removes sites, so each search takes its own from {@link #over}.
 */
public abstract class Rule {
    /** What is still missing; met at zero or below. */
    int need;

    private Rule(int need) {
        this.need = need;
    }

    /** The sites' amounts must add up to the need. */
    public static Rule quota(int[] amountByNode, int need) {
        return new Quota(amountByNode, need);
    }

    /** The sites must lie in so many different groups, numbered from 0. A site in group -1 counts for none. */
    public static Rule spread(int[] groupByNode, int need) {
        return new Spread(groupByNode, Arrays.stream(groupByNode).max().orElse(0) + 1, need);
    }

    /** A fresh count, in which site i stands for {@code sites[i]}. */
    abstract Rule over(int[] sites);

    /** What adding the site would take off the need. */
    abstract int gain(int site);

    abstract void add(int site);

    abstract void remove(int site);

    /** At least what any {@code picks} of the first {@code count} sites could gain together. */
    abstract long mostGain(int[] sites, int count, int picks);

    /** Whether the one site serves at least as well as the other, whatever else is chosen. */
    abstract boolean replaces(int one, int other);

    static int[] select(int[] values, int[] positions) {
        int[] selected = new int[positions.length];
        for (int i = 0; i < positions.length; i++) {
            selected[i] = values[positions[i]];
        }
        return selected;
    }

    private static final class Quota extends Rule {
        private final int[] amount;

        Quota(int[] amount, int need) {
            super(need);
            this.amount = amount;
        }

        @Override
        Rule over(int[] sites) {
            return new Quota(select(amount, sites), need);
        }

        @Override
        int gain(int site) {
            return amount[site];
        }

        @Override
        void add(int site) {
            need -= amount[site];
        }

        @Override
        void remove(int site) {
            need += amount[site];
        }

        @Override
        long mostGain(int[] sites, int count, int picks) {
            int[] sorted = select(amount, Arrays.copyOf(sites, count));
            Arrays.sort(sorted);
            long most = 0;
            for (int i = Math.max(0, count - picks); i < count; i++) {
                most += sorted[i];
            }
            return most;
        }

        @Override
        boolean replaces(int one, int other) {
            return need <= 0 || amount[one] >= amount[other];
        }
    }

    private static final class Spread extends Rule {
        private final int[] group;
        private final int[] members;

        Spread(int[] group, int groups, int need) {
            super(need);
            this.group = group;
            members = new int[groups];
        }

        @Override
        Rule over(int[] sites) {
            return new Spread(select(group, sites), members.length, need);
        }

        @Override
        int gain(int site) {
            return group[site] >= 0 && members[group[site]] == 0 ? 1 : 0;
        }

        @Override
        void add(int site) {
            need -= gain(site);
            if (group[site] >= 0) {
                members[group[site]]++;
            }
        }

        @Override
        void remove(int site) {
            if (group[site] >= 0) {
                members[group[site]]--;
            }
            need += gain(site);
        }

        @Override
        long mostGain(int[] sites, int count, int picks) {
            boolean[] seen = new boolean[members.length];
            int fresh = 0;
            for (int i = 0; i < count && fresh < picks; i++) {
                if (gain(sites[i]) > 0 && !seen[group[sites[i]]]) {
                    seen[group[sites[i]]] = true;
                    fresh++;
                }
            }
            return fresh;
        }

        @Override
        boolean replaces(int one, int other) {
            return need <= 0 || gain(other) == 0 || group[one] == group[other];
        }
    }
}
