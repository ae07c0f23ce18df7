package org.snr.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.json.JsonValues;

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
        if (ledger.current != null) {
            lines.add("Master: " + ledger.current.masterUrl());
            if (jobId() != null) {
                lines.add("Job: " + jobId());
            }
            lines.add("Settings:");
            ledger.current.settings().forEach((key, value) -> lines.add("  " + key + " = " + value));
        }
        if (ledger.savepoint != null) {
            lines.add("Savepoint: " + ledger.savepoint);
        }
        strays().forEach(stray -> lines.add("Not stopped yet: " + stray));
        if (ledger.failure != null) {
            lines.add(ledger.failure);
        }
        return plain(lines);
    }

    /** The texts as single lines that cannot control a terminal. */
    static List<String> plain(List<String> texts) {
        return texts.stream()
                .flatMap(text -> Stream.of(text.split("\n", -1)))
                .map(line -> line.replaceAll("\\p{Cc}", " "))
                .collect(Collectors.toList());
    }

    /** Whether the journal records nothing that still runs, and so can be deleted. */
    public boolean isClear() {
        return ledger.current == null && ledger.target == null && ledger.strays.isEmpty();
    }

    private String jobId() {
        return ledger.run == null ? null : ledger.run.jobId;
    }

    private List<String> strays() {
        return ledger.strays.stream()
                .map(stray -> "the " + stray.daemons.get(0).role + " at " + stray.site(stray.daemons.get(0)))
                .collect(Collectors.toList());
    }

    public ObjectNode toJson() {
        ObjectNode json = JsonValues.object();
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
        json.put("masterUrl", ledger.current == null ? null : ledger.current.masterUrl())
                .put("jobId", jobId())
                .put("savepoint", ledger.savepoint);
        json.set("settings", Ledger.JSON.valueToTree(ledger.current == null ? Map.of() : ledger.current.settings()));
        json.set("notStopped", Ledger.JSON.valueToTree(strays()));
        return json;
    }

    private static String word(Ledger.State state) {
        return state.name().toLowerCase(Locale.ROOT);
    }
}
