package org.snr.onos.cli;

import java.util.List;
import org.snr.api.PlacementJson;
import org.snr.onos.NetworkStatus;
import org.snr.onos.store.StatusJson;
import org.snr.placement.Outcome;
import org.snr.placement.Placement;
import org.snr.placement.Tradeoffs;
import org.snr.view.PlacementText;
import org.snr.view.Usage;

/** The commands that ask about the live network and change nothing. */
final class PlannerCommands {
    private PlannerCommands() {}

    static List<SnrCommand> all() {
        return List.of(
                new SnrCommand(
                        "snr-network",
                        "",
                        "Show the sites, and each link's values with their origin and age",
                        List.of(),
                        PlannerCommands::network),
                new SnrCommand(
                        "snr-score",
                        "SITE...",
                        "Give the figures of sites that you name, such as today's cluster",
                        Usage.forRequest(List.of(Usage.ROUTES)),
                        PlannerCommands::score),
                new SnrCommand(
                        "snr-compare",
                        "--workers K",
                        "Set the strategies side by side",
                        Usage.forRequest(List.of()),
                        PlannerCommands::compare),
                new SnrCommand(
                        "snr-tradeoffs",
                        "--workers K",
                        "List the choices that no other beats on delay, bandwidth and cost together",
                        Usage.forRequest(List.of()),
                        PlannerCommands::tradeoffs));
    }

    private static PlacementText text(Call call) {
        return new PlacementText(call.service.network());
    }

    private static void network(Call call) {
        call.operands(0, 0);
        NetworkStatus status = call.service.status();
        call.answer(() -> StatusJson.write(status), () -> StatusText.network(status));
    }

    private static void score(Call call) {
        List<String> sites = call.operands(1, Integer.MAX_VALUE);

        Placement placement = call.service.score(call.request(), sites, call.search());
        call.answer(() -> PlacementJson.write(placement), () -> text(call).lines(placement, call.has("routes")));
    }

    private static void compare(Call call) {
        call.operands(0, 0);

        List<Outcome> outcomes = call.service.compare(call.request(), call.search());
        call.answer(
                () -> PlacementJson.writeComparison(outcomes), () -> text(call).comparison(outcomes));
    }

    private static void tradeoffs(Call call) {
        call.operands(0, 0);

        Tradeoffs choices = call.service.tradeoffs(call.request(), call.search());
        call.answer(() -> PlacementJson.write(choices), () -> text(call).tradeoffs(choices));
    }
}
