package org.snr.onos.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.network.Node;
import org.snr.onos.PlacementService;

/** Completes the ids of sites. */
@Service
public class SitesCompleter extends ServiceCompleter {
    @Override
    Stream<?> choices(PlacementService service) {
        return service.network().sites().stream().map(Node::id);
    }
}
