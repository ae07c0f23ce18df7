package org.snr.onos.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.onos.PlacementService;

/** Completes the nodes' labels, as LABEL=VALUE. */
@Service
public class LabelsCompleter extends ServiceCompleter {
    @Override
    Stream<?> choices(PlacementService service) {
        return service.network().nodes().stream().flatMap(node -> node.labels().entrySet().stream());
    }
}
