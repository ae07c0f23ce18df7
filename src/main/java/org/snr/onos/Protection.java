package org.snr.onos;

import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;

/** What the switches do by themselves when one of a placement's links fails. */
public final class Protection {
    public static final Protection NONE = new Protection(Map.of(), Set.of(), OptionalDouble.empty());

    private final Map<SitePair, Detours> detours;
    private final Set<String> links;
    private final OptionalDouble worstDelayMs;

    public Protection(Map<SitePair, Detours> detours, Set<String> links, OptionalDouble worstDelayMs) {
        this.detours = Map.copyOf(detours);
        this.links = Set.copyOf(links);
        this.worstDelayMs = worstDelayMs;
    }

    /** What the switches should hold. A pair that has no way round any link is left out. */
    public Map<SitePair, Detours> detours() {
        return detours;
    }

    /** The ids of the links for which the switches have confirmed the way round of every pair. */
    public Set<String> links() {
        return links;
    }

    /** The slowest way that a pair takes when one link with a detour has failed. */
    public OptionalDouble worstDelayMs() {
        return worstDelayMs;
    }

    public Protection withLinks(Set<String> confirmed) {
        return confirmed.equals(links) ? this : new Protection(detours, confirmed, worstDelayMs);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Protection)) {
            return false;
        }
        Protection that = (Protection) other;
        return that == this
                || detours.equals(that.detours) && links.equals(that.links) && worstDelayMs.equals(that.worstDelayMs);
    }

    @Override
    public int hashCode() {
        return Objects.hash(detours, links);
    }
}
