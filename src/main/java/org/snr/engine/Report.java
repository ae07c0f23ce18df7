package org.snr.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.engine.driver.Driver;
import org.snr.engine.host.HostShell;
import org.snr.engine.journal.JournalFormat;
import org.snr.engine.journal.MeasuredRates;
import org.snr.engine.journal.Progress;
import org.snr.engine.spec.Cluster;
import org.snr.json.JsonValues;

/** A journal, for people and scripts. */
public final class Report {
    private final Progress progress;

    private Report(Progress progress) {
        this.progress = progress;
    }

    public static Report of(ObjectNode journal) {
        return new Report(JournalFormat.read(journal));
    }

    /** Plain text with no control characters; no line for an empty journal. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        if (progress.state == null) {
            return lines;
        }
        lines.add(String.format(
                "Cluster %s (%s), notice %d (%s): %s",
                progress.cluster, word(progress.kind), progress.sequence, progress.event, word(progress.state)));
        for (Progress.Step step : progress.steps) {
            lines.add(String.format(
                    Locale.ROOT,
                    "  %-7s %6.1f s  %s%s",
                    word(step.state),
                    step.millis / 1000.0,
                    step.name,
                    step.detail.isEmpty() ? "" : ": " + step.detail));
        }
        if (progress.current != null) {
            lines.add("Master: " + progress.current.masterUrl());
            if (jobId() != null) {
                lines.add("Job: " + jobId());
            }
            uiCommand()
                    .ifPresent(
                            command -> lines.add("Its UI answers on its own host alone. To open it at http://localhost:"
                                    + progress.current.master().port("api") + ", run: " + command));
            security().ifPresent(word -> lines.add("Security: " + word + whyOpen()));
            warning().ifPresent(lines::add);
            if (progress.current.pins != null) {
                lines.add("Operators:");
                operators().forEach((site, own) -> lines.add("  " + site + ": " + String.join(", ", own)));
            }
            lines.add("Settings:");
            progress.current.settings().forEach((key, value) -> lines.add("  " + key + " = " + value));
        }
        if (progress.savepoint != null) {
            lines.add("Savepoint: " + progress.savepoint);
        }
        notStopped().forEach(daemon -> lines.add("Not stopped yet: " + daemon));
        if (progress.failure != null) {
            lines.add(progress.failure);
        }
        return plain(lines);
    }

    /** By site, without the inputs that tell an operator's copies apart. */
    private Map<String, Set<String>> operators() {
        Map<String, Set<String>> bySite = new TreeMap<>();
        progress.current.pins.forEach((copy, site) ->
                bySite.computeIfAbsent(site, key -> new TreeSet<>()).add(copy.replaceFirst("(?s)(?<=.)\\(.*", "")));
        return bySite;
    }

    private Optional<String> security() {
        return Optional.ofNullable(progress.current)
                .filter(current -> current.cluster() instanceof Cluster.Started)
                .map(current -> current.isClosed() ? "closed" : "open");
    }

    private String whyOpen() {
        if (progress.current.isClosed()) {
            return "";
        }
        return ": anyone who reaches a site can run code there"
                + (progress.current.cluster().security().isOff()
                        ? ""
                        : ". Its next change closes it, as does placing it again");
    }

    private Optional<String> uiCommand() {
        return Optional.ofNullable(progress.current)
                .filter(current -> current.isClosed()
                        && Driver.of(current.cluster()).unguardedPorts().contains("api"))
                .map(current -> HostShell.tunnelCommand(
                        current.host(current.master()), current.master().port("api")));
    }

    private Optional<String> warning() {
        return Optional.ofNullable(progress.current)
                .flatMap(current -> Driver.of(current.cluster()).warning(current));
    }

    public static String howToResume(String state) {
        return "Its state is saved; to go on from there, place it with --resume " + HostShell.quote(state);
    }

    /** The latest rates of a job that runs by its graph, if it has been measured since it was submitted. */
    public Optional<MeasuredRates> rates() {
        return Optional.ofNullable(progress.run).map(run -> run.rates);
    }

    /** Where the state is of a job that has been stopped. */
    public Optional<String> savedState() {
        return Optional.ofNullable(progress.savepoint);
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
        return progress.current == null && progress.target == null && progress.toStop.isEmpty();
    }

    private String jobId() {
        return progress.run == null ? null : progress.run.jobId;
    }

    private List<String> notStopped() {
        return progress.toStop.stream()
                .map(entry -> "the " + entry.daemons.get(0).role + " at " + entry.host(entry.daemons.get(0)))
                .collect(Collectors.toList());
    }

    public ObjectNode toJson() {
        ObjectNode json = JsonValues.object();
        if (progress.state == null) {
            return json;
        }
        json.put("cluster", progress.cluster)
                .put("kind", word(progress.kind))
                .put("event", progress.event.name())
                .put("sequence", progress.sequence)
                .put("state", progress.state.name())
                .put("failure", progress.failure);
        json.set("steps", JsonValues.tree(progress.steps));
        json.put("masterUrl", progress.current == null ? null : progress.current.masterUrl())
                .put("jobId", jobId())
                .put("savepoint", progress.savepoint)
                .put("security", security().orElse(null))
                .put("uiCommand", uiCommand().orElse(null))
                .put("warning", warning().orElse(null));
        json.set("settings", JsonValues.tree(progress.current == null ? Map.of() : progress.current.settings()));
        if (progress.current != null && progress.current.pins != null) {
            json.set("copies", JsonValues.tree(progress.current.pins));
        }
        json.set("notStopped", JsonValues.tree(notStopped()));
        return json;
    }

    private static String word(Object constant) {
        return constant.toString().toLowerCase(Locale.ROOT);
    }
}
