package org.snr.onos.control;

import java.util.List;
import org.snr.network.Network;
import org.snr.onos.NamedPlacement;
import org.snr.onos.SearchSize;
import org.snr.onos.topology.View;

/** The network of one moment, and what the placements leave of it for one more. */
final class Snapshot {
    final View view;
    final Ledger ledger;
    final Network free;

    /** @param name the placement whose own share counts as free; null for none */
    Snapshot(Survey survey, List<NamedPlacement> placements, String name) {
        view = survey.view(placements);
        ledger = survey.ledger(view, placements);
        free = ledger.freeFor(name);
    }

    /** The network to search on. Every search of the controller starts here, so none escapes the limits. */
    Network forSearch(SearchSize size) {
        view.requireClearSites();
        size.check(free);
        return free;
    }
}
