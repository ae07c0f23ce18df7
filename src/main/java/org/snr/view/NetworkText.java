package org.snr.view;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;

/** A network's nodes, and each link's values with where they came from. */
public final class NetworkText {
    private NetworkText() {}

    /** The ages of measurements are counted up to {@code now}. */
    public static List<String> lines(Network network, Instant now) {
        List<String> lines = new ArrayList<>(Text.wrap(
                "",
                network.name() + ": " + Text.count(network.nodes().size(), "node") + ", "
                        + Text.count(network.sites().size(), "site") + ", "
                        + Text.count(network.links().size(), "one-way link")
                        + (network.routesDirectly() ? "; routes are direct unless asked otherwise" : "")));
        Table nodes = new Table("NODE", "NAME", "ROLE", "SLOTS", "LABELS");
        for (Node node : network.nodes()) {
            nodes.row(
                    node.id(),
                    label(node),
                    node.isSite() ? "site" : "forwards",
                    node.slots().isPresent() ? node.slots().getAsInt() : null,
                    labels(node));
        }
        Table links = new Table(
                "FROM", "TO", "DELAY ms", "ORIGIN", "BANDWIDTH Mbit/s", "ORIGIN", "COST $/GB", "ORIGIN", "LINK");
        for (Link link : network.links()) {
            List<Object> cells = new ArrayList<>(List.of(link.from(), link.to()));
            for (Criterion criterion : Criterion.values()) {
                cells.add(link.amount(criterion));
                cells.add(link.value(criterion)
                        .map(value -> value.origin()
                                + value.measuredAt()
                                        .map(time -> ", " + Text.age(Duration.between(time, now)) + " ago")
                                        .orElse(""))
                        .orElse(null));
            }
            cells.add(link.id().equals(link.from() + "->" + link.to()) ? null : link.id());
            links.row(cells.toArray());
        }
        for (Table table : List.of(nodes, links)) {
            lines.add("");
            lines.addAll(table.lines());
        }
        return lines;
    }

    /** Empty where the label only repeats the id. */
    static String label(Node node) {
        return node.label().equals(node.id()) ? "" : node.label();
    }

    static String labels(Node node) {
        return node.labels().entrySet().stream().map(Object::toString).collect(Collectors.joining(", "));
    }
}
