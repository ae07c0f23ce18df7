package org.snr.onos.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.onos.PlacementService;

/** {@code snr-rebalance}. */
@Service
@Command(
        scope = "onos",
        name = "snr-rebalance",
        description = "Moves as few workers as it takes to reach a clearly better placement")
public class RebalanceCommand extends SnrCommand {
    @Argument(name = "name", description = "The placement", required = true)
    @Completion(NamesCompleter.class)
    String name;

    @Option(name = "--dry-run", description = "Show the move and change nothing")
    boolean dryRun;

    @Override
    protected void run(PlacementService service) {
        report(service, service.rebalance(name, dryRun, search()), true, false);
    }
}
