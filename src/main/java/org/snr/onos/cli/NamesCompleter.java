package org.snr.onos.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.onos.NamedPlacement;
import org.snr.onos.PlacementService;

/** Completes the names of placements. */
@Service
public class NamesCompleter extends ServiceCompleter {
    @Override
    Stream<?> choices(PlacementService service) {
        return service.placements().stream().map(NamedPlacement::name);
    }
}
