package org.snr.onos;

import org.onosproject.event.EventListener;

/** Hears of placements, on every node of the cluster. */
public interface PlacementListener extends EventListener<PlacementEvent> {}
