package org.snr.onos.cli;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onosproject.cli.AbstractChoicesCompleter;
import org.onosproject.cli.AbstractShellCommand;
import org.snr.onos.PlacementService;

/** Completes from what the service knows now. */
abstract class ServiceCompleter extends AbstractChoicesCompleter {
    abstract Stream<?> choices(PlacementService service);

    @Override
    protected List<String> choices() {
        return choices(AbstractShellCommand.get(PlacementService.class))
                .map(String::valueOf)
                .collect(Collectors.toList());
    }
}
