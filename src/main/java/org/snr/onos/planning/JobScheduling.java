package org.snr.onos.planning;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.snr.engine.graph.JobOutline;
import org.snr.engine.graph.OperatorPlan;
import org.snr.engine.graph.PinnedJob;
import org.snr.engine.graph.Rescheduling;
import org.snr.engine.spec.Cluster;
import org.snr.network.Network;
import org.snr.onos.Answer;
import org.snr.onos.Drift;
import org.snr.onos.Plan;
import org.snr.onos.SearchSize;
import org.snr.placement.Request;
import org.snr.placement.Search;

/** Plans one request for a job that runs by its graph, in as many attempts as that takes. */
final class JobScheduling {
    private final Search search;
    /** The engine takes seconds to read a job, so a second attempt does not ask it again. */
    private final Map<Cluster, JsonNode> outlines = new HashMap<>();

    JobScheduling(Search search) {
        this.search = search;
    }

    Answer place(Attempt attempt) {
        JsonNode described = outlines.computeIfAbsent(attempt.cluster(), cluster -> attempt.describeJob());
        return attempt.pin(ask(
                attempt,
                described,
                UnaryOperator.identity(),
                (outline, network) -> new PinnedJob(outline, network, search)));
    }

    /** For the order that runs already, whose engine must be told again. The operators stay, unless the job has others now. */
    Answer placeAgain(Attempt attempt) {
        Plan running = attempt.existing().plan();
        JsonNode described = outlines.computeIfAbsent(attempt.cluster(), cluster -> attempt.describeJob());
        if (!described.equals(running.operators().orElseThrow().outline())) {
            return place(attempt);
        }
        return attempt.complete(
                ask(attempt, described, UnaryOperator.identity(), (outline, network) -> running.placement()),
                running.operators());
    }

    Answer rebalance(Attempt attempt) {
        Rescheduling move = reschedule(attempt, UnaryOperator.identity());
        return drift(move, attempt).isPresent() ? attempt.pin(move.best) : attempt.unchanged();
    }

    Optional<Drift> advise(Attempt attempt, UnaryOperator<Request> adjust) {
        return drift(reschedule(attempt, adjust), attempt);
    }

    private Rescheduling reschedule(Attempt attempt, UnaryOperator<Request> adjust) {
        OperatorPlan running = attempt.existing().plan().operators().orElseThrow();
        return ask(
                attempt,
                running.outline(),
                adjust,
                (outline, network) ->
                        new Rescheduling(outline, running, attempt.report().rates(), network, search));
    }

    private static Optional<Drift> drift(Rescheduling move, Attempt attempt) {
        if (move.leaving().isEmpty() || move.gain.orElse(1) < attempt.clearGain()) {
            return Optional.empty();
        }
        OptionalInt percent = move.gain.isPresent()
                ? OptionalInt.of((int) Math.round(100 * move.gain.getAsDouble()))
                : OptionalInt.empty();
        return Optional.of(new Drift(percent, move.leaving(), move.joining()));
    }

    private static <T> T ask(
            Attempt attempt,
            JsonNode described,
            UnaryOperator<Request> adjust,
            BiFunction<JobOutline, Network, T> question) {
        JobOutline outline = attempt.outline(described, adjust);
        return attempt.ask(
                request -> SearchSize.ofRoutes(request, outline.mostStreams()),
                (network, request) -> question.apply(outline, network));
    }
}
