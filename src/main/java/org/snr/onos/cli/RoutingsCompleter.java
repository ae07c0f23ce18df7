package org.snr.onos.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.onos.PlacementService;
import org.snr.placement.Routing;

/** Completes the kinds of routing. */
@Service
public class RoutingsCompleter extends ServiceCompleter {
    @Override
    Stream<?> choices(PlacementService service) {
        return Stream.of(Routing.values());
    }
}
