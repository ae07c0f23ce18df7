package org.snr.onos.cli;

import static org.snr.engine.graph.GraphOptions.SAVE_JOB;
import static org.snr.view.Usage.flag;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.Option;
import org.snr.engine.Report;
import org.snr.engine.graph.GraphOptions;
import org.snr.engine.spec.Notice;
import org.snr.json.Json;
import org.snr.onos.Answer;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.Precondition;
import org.snr.onos.RefusedException;
import org.snr.onos.Removal;
import org.snr.onos.store.StatusJson;
import org.snr.view.OutputFile;
import org.snr.view.Usage;

/** The commands that make, show and remove placements. */
final class PlacementCommands {
    private static final Option DRY_RUN = flag("dry-run", "Show what would be done, and change nothing");
    private static final Option NO_WAIT =
            flag("no-wait", "Return once the rules are confirmed, before the master is told");

    private PlacementCommands() {}

    static List<SnrCommand> all() {
        List<Option> forPlace = Usage.forRequest(Usage.options(
                Order.OWN,
                List.of(Usage.option(SAVE_JOB, "FILE", GraphOptions.SAVE_JOB_HELP), DRY_RUN, NO_WAIT, Usage.ROUTES)));
        return List.of(
                new SnrCommand(
                        "snr-place",
                        "[NAME] (--workers K | --reads SOURCE=SITE --writes SINK=SITE)",
                        "Choose workers, steer their traffic and tell the cluster's master",
                        forPlace,
                        PlacementCommands::place),
                new SnrCommand("snr-list", "", "List the placements", List.of(), PlacementCommands::list),
                new SnrCommand(
                        "snr-show",
                        "NAME",
                        "Show a placement's workers, routes, cluster and recent events",
                        List.of(Usage.ROUTES),
                        PlacementCommands::show),
                new SnrCommand(
                        "snr-rebalance",
                        "NAME",
                        "Move as few workers as it takes to reach a clearly better placement",
                        List.of(DRY_RUN, NO_WAIT, Usage.ROUTES),
                        call -> report(call, call.service.rebalance(call.name(), call.has("dry-run"), call.search()))),
                new SnrCommand(
                        "snr-remove",
                        "NAME",
                        "Stop what a placement started, and remove its rules",
                        List.of(
                                flag(Notice.DISCARD_STATE, Notice.DISCARD_STATE_HELP),
                                flag("force", "Forget the placement without telling or stopping its cluster")),
                        PlacementCommands::remove));
    }

    private static void place(Call call) {
        String name = call.nameIfAny();
        Map<String, List<String>> options = new HashMap<>(call.values());
        options.remove(SAVE_JOB);
        Order order = Order.parse(options);
        Optional<OutputFile> jobFile = GraphOptions.jobFile(call.value(SAVE_JOB), order.graph());
        Answer answer = call.has("dry-run")
                ? call.service.dryRun(name, order, call.search())
                : call.service.place(name, order, call.search());
        jobFile.ifPresent(file -> save(answer, file));
        report(call, answer);
    }

    private static void save(Answer answer, OutputFile file) {
        try {
            file.write(Json.print(answer.placement()
                            .plan()
                            .operators()
                            .orElseThrow()
                            .toJson()
                            .get("job")) + "\n");
        } catch (IOException e) {
            throw new RefusedException(
                    RefusedException.Reason.FAILED, "the request went through, but its job file was not saved: " + e);
        }
    }

    /** Shows what came of a change, and follows the cluster until it has caught up. */
    private static void report(Call call, Answer steered) {
        if (!call.has("json")) {
            call.say(StatusText.answer(steered, call.service, call.has("routes")));
        }
        Answer last = call.has("no-wait") ? steered : call.service.awaitMaster(steered, call::say);
        call.answer(() -> StatusJson.write(last, call.service), List::of);
    }

    private static void list(Call call) {
        call.operands(0, 0);
        call.answer(() -> StatusJson.placements(call.service), () -> StatusText.list(call.service.placements()));
    }

    private static void show(Call call) {
        NamedPlacement placement = call.service.get(call.name());
        call.answer(
                () -> StatusJson.write(placement, call.service),
                () -> StatusText.show(placement, call.service, call.has("routes")));
    }

    private static void remove(Call call) {
        Optional<String> state = call.service.remove(
                call.name(), Precondition.NONE, Removal.of(call.has("force"), call.has(Notice.DISCARD_STATE)));
        call.answer(
                () -> {
                    ObjectNode json = Json.object().put("removed", call.name());
                    return state.map(saved -> json.put("savepoint", saved)).orElse(json);
                },
                () -> List.of("Removed " + call.name() + "."
                        + state.map(saved -> " " + Report.howToResume(saved)).orElse("")));
    }
}
