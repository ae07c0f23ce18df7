package org.snr.onos.control;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.snr.onos.Endpoint;
import org.snr.onos.NamedPlacement;
import org.snr.onos.measure.Readings;
import org.snr.onos.topology.NetworkReader;
import org.snr.onos.topology.View;

/** Sets the network of the moment beside the placements that use it. */
final class Survey {
    private final NetworkReader reader;
    private final Readings readings;

    Survey(NetworkReader reader, Readings readings) {
        this.reader = reader;
        this.readings = readings;
    }

    View view(Collection<NamedPlacement> placements) {
        Map<String, Endpoint> remembered = new HashMap<>();
        placements.forEach(placement -> remembered.putAll(placement.endpoints()));
        return reader.read(remembered);
    }

    Ledger ledger(View view, Collection<NamedPlacement> placements) {
        return new Ledger(view.network(), view.loads(), placements, readings::rateMbps);
    }
}
