package org.snr.onos.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.format.Json;
import org.snr.onos.PlacementService;

/** {@code snr-remove}. */
@Service
@Command(scope = "onos", name = "snr-remove", description = "Stops what a placement started and removes its rules")
public class RemoveCommand extends SnrCommand {
    @Argument(name = "name", description = "The placement", required = true)
    @Completion(NamesCompleter.class)
    String name;

    @Option(name = "--force", description = "Forget the placement without telling or stopping its cluster")
    boolean force;

    @Override
    protected void run(PlacementService service) {
        service.remove(name, force);
        answer(() -> Json.object().put("removed", name), () -> List.of("Removed " + name + "."));
    }
}
