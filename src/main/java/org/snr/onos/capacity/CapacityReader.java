package org.snr.onos.capacity;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.onlab.packet.Ip4Address;
import org.onosproject.net.Host;
import org.snr.onos.Endpoint;
import org.snr.onos.NamedPlacement;
import org.snr.onos.measure.Readings;
import org.snr.onos.topology.NetworkReader;
import org.snr.onos.topology.View;

/** Sets the network of the moment beside the placements that use it. */
public final class CapacityReader {
    private final NetworkReader reader;
    private final Readings readings;

    public CapacityReader(NetworkReader reader, Readings readings) {
        this.reader = reader;
        this.readings = readings;
    }

    public View view(Collection<NamedPlacement> placements) {
        return reader.read(remembered(placements));
    }

    public Map<Host, Set<Ip4Address>> learntAddresses(Collection<NamedPlacement> placements) {
        return reader.learntAddresses(remembered(placements));
    }

    /** A placement that works knows its hosts best; one that has failed has not followed them since. */
    private static Map<String, Endpoint> remembered(Collection<NamedPlacement> placements) {
        Map<String, Endpoint> remembered = new LinkedHashMap<>();
        placements.stream()
                .filter(NamedPlacement::isSteered)
                .sorted(Comparator.comparing(NamedPlacement::state))
                .forEach(placement -> new TreeMap<>(placement.endpoints()).forEach(remembered::putIfAbsent));
        return remembered;
    }

    public FreeCapacity capacity(View view, Collection<NamedPlacement> placements) {
        return new FreeCapacity(view.network(), view.loads(), placements, readings::rateMbps);
    }
}
