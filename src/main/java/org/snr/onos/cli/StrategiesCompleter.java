package org.snr.onos.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.onos.PlacementService;

/** Completes the strategies, installed ones included. */
@Service
public class StrategiesCompleter extends ServiceCompleter {
    @Override
    Stream<?> choices(PlacementService service) {
        return service.strategies().stream();
    }
}
