package org.snr.lab;

import java.util.List;
import java.util.stream.Collectors;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.slf4j.LoggerFactory;
import org.snr.network.Node;
import org.snr.onos.PlacementService;
import org.snr.placement.Choice;
import org.snr.placement.Problem;
import org.snr.placement.Strategy;

/** A researcher's bundle: it adds a strategy that takes the last sites, and logs the placements' events. */
public final class OtherApp implements BundleActivator, Strategy {
    @Override
    public String name() {
        return "last";
    }

    @Override
    public Choice choose(Problem problem, int workers) {
        List<String> sites = problem.candidates().stream().map(Node::id).collect(Collectors.toList());
        return Choice.of(sites.subList(sites.size() - workers, sites.size()));
    }

    @Override
    public void start(BundleContext context) {
        context.registerService(Strategy.class, this, null);
        context.getService(context.getServiceReference(PlacementService.class))
                .addListener(event -> LoggerFactory.getLogger(OtherApp.class)
                        .info("heard {} {}", event.type(), event.subject().name()));
    }

    @Override
    public void stop(BundleContext context) {}
}
