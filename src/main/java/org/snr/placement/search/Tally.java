package org.snr.placement.search;

import java.util.Arrays;
import java.util.List;

/** All the {@link Rule}s of one search, over sites known by their position in its pool. */
final class Tally {
    private final Rule[] rules;

    Tally(List<Rule> all, int[] pool) {
        rules = new Rule[all.size()];
        for (int i = 0; i < rules.length; i++) {
            rules[i] = all.get(i).over(pool);
        }
    }

    void add(int site) {
        for (Rule rule : rules) {
            rule.add(site);
        }
    }

    void remove(int site) {
        for (Rule rule : rules) {
            rule.remove(site);
        }
    }

    boolean isMet() {
        for (Rule rule : rules) {
            if (rule.need > 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether adding this site would meet every rule. */
    boolean isMetWith(int site) {
        for (Rule rule : rules) {
            if (rule.need > rule.gain(site)) {
                return false;
            }
        }
        return true;
    }

    boolean replaces(int one, int other) {
        for (Rule rule : rules) {
            if (!rule.replaces(one, other)) {
                return false;
            }
        }
        return true;
    }

    /** Keeps, in front, the sites with which {@code picks} of them could still meet each rule, and counts those. */
    int narrow(int[] sites, int count, int picks) {
        int left = count;
        for (Rule rule : rules) {
            if (rule.need <= 0) {
                continue;
            }
            if (rule.mostGain(sites, left, picks) < rule.need) {
                return 0;
            }
            long least = rule.need - rule.mostGain(sites, left, picks - 1);
            int kept = 0;
            for (int i = 0; i < left; i++) {
                if (rule.gain(sites[i]) >= least) {
                    sites[kept++] = sites[i];
                }
            }
            left = kept;
        }
        return left;
    }

    /** The unmet rule that the fewest of these sites help; null if all are met. */
    Rule scarcest(int[] sites, int count, int picks) {
        Rule scarcest = null;
        int fewest = Integer.MAX_VALUE;
        for (Rule rule : rules) {
            if (rule.need > 0) {
                int helpful = 0;
                for (int i = 0; i < count; i++) {
                    helpful += helps(rule, sites[i], picks) ? 1 : 0;
                }
                if (helpful < fewest) {
                    fewest = helpful;
                    scarcest = rule;
                }
            }
        }
        return scarcest;
    }

    /** Whether the site gains its share of the need, as one of the remaining picks must. No rule, and any site does. */
    static boolean helps(Rule rule, int site, int picks) {
        return rule == null || (long) rule.gain(site) * picks >= rule.need;
    }

    /** The first {@code size} sites of a list, and after them the first that each rule needs, in the list's order. */
    static int[] sample(List<Rule> all, int[] sites, int size, int picks) {
        boolean[] taken = new boolean[sites.length];
        Arrays.fill(taken, 0, Math.min(size, sites.length), true);
        for (Rule rule : new Tally(all, sites).rules) {
            boolean[] used = new boolean[sites.length];
            for (int pick = 0; pick < Math.min(picks, sites.length) && rule.need > 0; pick++) {
                int best = -1;
                for (int i = 0; i < sites.length; i++) {
                    if (!used[i] && (best < 0 || rule.gain(i) > rule.gain(best))) {
                        best = i;
                    }
                }
                used[best] = true;
                taken[best] = true;
                rule.add(best);
            }
        }
        int[] sample = new int[sites.length];
        int count = 0;
        for (int i = 0; i < sites.length; i++) {
            if (taken[i]) {
                sample[count++] = sites[i];
            }
        }
        return Arrays.copyOf(sample, count);
    }

    /**
     * The first {@code fixed} sites, and those others that fewer than {@code picks} earlier ones could replace under
     * every rule. If any choice meets the rules, one of these does.
     */
    static int[] distinct(List<Rule> all, int[] sites, int fixed, int picks) {
        Tally tally = new Tally(all, sites);
        int[] kept = new int[sites.length];
        int count = 0;
        for (int site = 0; site < sites.length; site++) {
            int replacements = 0;
            for (int i = fixed; i < count && replacements < picks; i++) {
                replacements += tally.replaces(kept[i], site) ? 1 : 0;
            }
            if (site < fixed || replacements < picks) {
                kept[count++] = site;
            }
        }
        return Rule.select(sites, Arrays.copyOf(kept, count));
    }
}
