package org.snr.onos.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.network.Criterion;
import org.snr.onos.PlacementService;

/** Completes each criterion alone. */
@Service
public class WeightsCompleter extends ServiceCompleter {
    @Override
    Stream<?> choices(PlacementService service) {
        return Stream.of(Criterion.values()).map(criterion -> criterion + "=1");
    }
}
