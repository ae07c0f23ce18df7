package org.snr.onos.cli;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.snr.engine.spec.Cluster;
import org.snr.network.Network;
import org.snr.onos.Answer;
import org.snr.onos.Change;
import org.snr.onos.NamedPlacement;
import org.snr.onos.NetworkStatus;
import org.snr.onos.PlacementService;
import org.snr.placement.NodeNames;
import org.snr.view.NetworkText;
import org.snr.view.PlacementText;
import org.snr.view.Table;
import org.snr.view.Text;

/** What the console says of placements. */
final class StatusText {
    private static final int EVENTS_SHOWN = 8;
    private static final String NO_CLUSTER = "No cluster was named, so no master was notified.";

    private StatusText() {}

    static List<String> list(List<NamedPlacement> placements) {
        if (placements.isEmpty()) {
            return List.of("No placements.");
        }
        Table table = new Table("Name", "State", "Strategy", "Mean delay ms", "Cluster", "Workers", "Advice");
        placements.forEach(placement -> table.row(
                placement.name(),
                placement.state(),
                placement.placement().strategy(),
                placement.placement().meanDelayMs(),
                placement.plan().cluster().map(Cluster::name).orElse(null),
                String.join(", ", placement.placement().workers()),
                placement.drift().map(drift -> "rebalance").orElse(null)));
        return table.lines();
    }

    static List<String> answer(Answer answer, PlacementService service, boolean allRoutes) {
        NamedPlacement placement = answer.placement();
        List<String> lines = summary(placement, answer.schedule(), service, allRoutes);
        lines.add("");
        lines.addAll(answer.notes());
        if (!answer.changed()) {
            lines.add(
                    placement.state() == NamedPlacement.State.PLANNED
                            ? "This was a dry run; nothing was changed."
                            : placement.name() + " is as asked already; nothing was changed.");
        } else if (placement.plan().cluster().isEmpty()) {
            lines.add(NO_CLUSTER);
        }
        return lines;
    }

    static List<String> show(NamedPlacement placement, PlacementService service, boolean allRoutes) {
        List<String> lines = summary(placement, List.of(), service, allRoutes);
        lines.add("");
        placement.traffic(service.report(placement.name())).ifPresent(traffic -> {
            lines.addAll(traffic.lines(Instant.now()));
            lines.add("");
        });
        Table hosts = new Table("Site", "Address", "Attached to");
        placement.endpoints().keySet().stream()
                .sorted()
                .forEach(site -> hosts.row(
                        site,
                        placement.endpoints().get(site).ip(),
                        placement.endpoints().get(site).location()));
        lines.addAll(hosts.lines());
        lines.add("");
        lines.addAll(protection(placement, service.network(), allRoutes));
        if (placement.plan().cluster().isEmpty()) {
            lines.add(NO_CLUSTER);
        }
        placement.plan().cluster().ifPresent(cluster -> {
            lines.addAll(service.report(placement.name()).lines());
            placement.untold().ifPresent(change -> lines.add(cluster.name() + " is being told: " + change.type()));
        });
        lines.add("");
        Table events = new Table("Age", "Event", "Detail");
        List<Change> history = placement.history();
        history.subList(Math.max(0, history.size() - EVENTS_SHOWN), history.size())
                .forEach(change -> events.row(
                        Text.age(Duration.between(change.time(), Instant.now())),
                        change.type(),
                        change.detail().lines().findFirst().orElse(null)));
        lines.addAll(events.lines());
        return lines;
    }

    private static List<String> protection(NamedPlacement placement, Network network, boolean all) {
        List<String> links = placement.links();
        if (links.isEmpty()) {
            return List.of();
        }
        List<String> bare = new ArrayList<>(links);
        bare.removeAll(placement.protection().links());
        List<String> lines = new ArrayList<>();
        lines.add("Protected links: " + (links.size() - bare.size()) + " of " + links.size()
                + ", counting each direction.");
        if (bare.size() < links.size()) {
            placement
                    .protection()
                    .worstDelayMs()
                    .ifPresent(ms -> lines.add("If one of them fails, the slowest route takes " + Text.number(ms)
                            + " ms until the controller has repaired it."));
        }
        bare.replaceAll(id ->
                network.link(id).map(link -> link.from() + " -> " + link.to()).orElse(id));
        if (!bare.isEmpty()) {
            lines.add("Not protected: " + (all ? String.join(", ", bare) : NodeNames.some(new LinkedHashSet<>(bare))));
        }
        lines.add("");
        return lines;
    }

    private static List<String> summary(
            NamedPlacement placement, List<String> schedule, PlacementService service, boolean allRoutes) {
        List<String> lines = new ArrayList<>();
        String reason = placement.reason().isEmpty() ? "" : ": " + placement.reason();
        (placement.name() + " is " + placement.state() + reason).lines().forEach(lines::add);
        placement
                .drift()
                .ifPresent(drift -> lines.add("Drift: " + drift + "; snr-rebalance " + placement.name() + " does it."));
        if (!schedule.isEmpty()) {
            lines.add("");
            lines.addAll(schedule);
        }
        PlacementText text = new PlacementText(service.network());
        if (placement.plan().operators().isEmpty()) {
            lines.add("");
            lines.addAll(text.lines(placement.placement(), allRoutes));
        } else if ((schedule.isEmpty() || allRoutes) && !placement.routes().isEmpty()) {
            // No score has chosen the sites of a job that runs by its graph.
            lines.add("");
            lines.addAll(text.routes(placement.placement(), allRoutes));
        }
        return lines;
    }

    static List<String> network(NetworkStatus status) {
        List<String> lines = new ArrayList<>(NetworkText.lines(status.network(), Instant.now()));
        lines.addAll(status.problems());
        return lines;
    }
}
