package org.snr.onos.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.onos.PlacementService;

/** Completes the configured clusters. */
@Service
public class ClustersCompleter extends ServiceCompleter {
    @Override
    Stream<?> choices(PlacementService service) {
        return service.clusters().stream();
    }
}
