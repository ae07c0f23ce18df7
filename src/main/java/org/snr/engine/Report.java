package org.snr.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A journal, for people and scripts. */
public final class Report {
    private final Ledger ledger;

    private Report(Ledger ledger) {
        this.ledger = ledger;
    }

    public static Report of(ObjectNode journal) {
        return new Report(Ledger.of(journal));
    }

    /** Plain text with no control characters; no line for an empty journal. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        if (ledger.state == null) {
            return lines;
        }
        lines.add(String.format(
                "Cluster %s (%s), notice %d (%s): %s",
                ledger.cluster, ledger.kind, ledger.sequence, ledger.event, word(ledger.state)));
        for (Ledger.Step step : ledger.steps) {
            lines.add(String.format(
                    Locale.ROOT,
                    "  %-7s %6.1f s  %s%s",
                    word(step.state),
                    step.millis / 1000.0,
                    step.name,
                    step.detail.isEmpty() ? "" : ": " + step.detail));
        }
        if (ledger.failure != null) {
            ledger.failure.lines().forEach(lines::add);
        }
        return lines.stream().map(line -> line.replaceAll("\\p{Cc}", " ")).collect(Collectors.toList());
    }

    public ObjectNode toJson() {
        ObjectNode json = Ledger.JSON.createObjectNode();
        if (ledger.state == null) {
            return json;
        }
        json.put("cluster", ledger.cluster)
                .put("kind", ledger.kind.toString())
                .put("event", ledger.event.name())
                .put("sequence", ledger.sequence)
                .put("state", ledger.state.name())
                .put("failure", ledger.failure);
        json.set("steps", Ledger.JSON.valueToTree(ledger.steps));
        return json;
    }

    private static String word(Ledger.State state) {
        return state.name().toLowerCase(Locale.ROOT);
    }
}
