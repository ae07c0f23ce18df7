package org.snr.onos.cli;

import java.util.List;
import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.engine.Job;
import org.snr.onos.Order;
import org.snr.onos.PlacementService;

/** {@code snr-place}. */
@Service
@Command(
        scope = "onos",
        name = "snr-place",
        description = "Chooses workers, steers their traffic and tells the cluster's master")
public class PlaceCommand extends RequestCommand {
    @Argument(name = "name", description = "The placement's name; one in use changes that placement")
    @Completion(NamesCompleter.class)
    String name;

    @Option(name = "--" + Order.CLUSTER, description = "The cluster to tell or start, from apps/org.snr/clusters")
    @Completion(ClustersCompleter.class)
    String cluster;

    @Option(name = "--" + Job.JOB, description = Job.JOB_HELP)
    String job;

    @Option(name = "--" + Job.JOB_CLASS, description = Job.JOB_CLASS_HELP)
    String jobClass;

    @Option(name = "--" + Job.JOB_ARG, description = Job.JOB_ARG_HELP, multiValued = true)
    String[] jobArgs;

    @Option(name = "--" + Job.SET, description = Job.SET_HELP, multiValued = true)
    String[] settings;

    @Option(
            name = "--" + Order.AUTO_REBALANCE,
            description = "Move workers unasked when that gains this many percent (default never)")
    String autoRebalance;

    @Option(name = "--" + Order.HOLD_DOWN, description = "Seconds that the gain must last first (default 300)")
    String holdDown;

    @Option(name = "--dry-run", description = "Show the placement and change nothing")
    boolean dryRun;

    @Option(name = "--no-wait", description = "Return once the rules are confirmed, before the master is told")
    boolean noWait;

    @Option(name = "--routes", description = "Show every route")
    boolean allRoutes;

    @Override
    protected void run(PlacementService service) {
        Map<String, List<String>> options = given(RequestCommand.class);
        options.putAll(given(PlaceCommand.class));
        Order order = Order.parse(options);
        report(
                service,
                dryRun ? service.dryRun(name, order, search()) : service.place(name, order, search()),
                !noWait,
                allRoutes);
    }
}
