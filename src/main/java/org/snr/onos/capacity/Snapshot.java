package org.snr.onos.capacity;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.snr.network.Network;
import org.snr.onos.NamedPlacement;
import org.snr.onos.SearchSize;
import org.snr.onos.topology.View;

/** The network of one moment, and what the placements leave of it for one more. */
public final class Snapshot {
    public final View view;
    public final FreeCapacity capacity;
    public final Network free;
    public final Optional<NamedPlacement> own;

    /** The other placements that have rules. */
    public final List<NamedPlacement> others;

    /** @param name the placement whose own share counts as free; null for none */
    public Snapshot(CapacityReader reader, List<NamedPlacement> placements, String name) {
        view = reader.view(placements);
        capacity = reader.capacity(view, placements);
        free = capacity.freeFor(name);
        own = placements.stream()
                .filter(placement -> placement.name().equals(name))
                .findFirst();
        others = placements.stream()
                .filter(placement -> placement.isSteered() && !placement.name().equals(name))
                .collect(Collectors.toList());
    }

    /** The network to search on. Every search of the controller starts here, so none escapes the limits. */
    public Network forSearch(SearchSize size) {
        view.requireClearSites();
        size.check(free);
        return free;
    }
}
