package org.snr.onos.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.onos.PlacementService;
import org.snr.placement.DelayCriterion;

/** Completes the ways to score delay. */
@Service
public class DelayCriteriaCompleter extends ServiceCompleter {
    @Override
    Stream<?> choices(PlacementService service) {
        return Stream.of(DelayCriterion.values());
    }
}
