package org.snr.onos.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.snr.format.PlanJson;
import org.snr.format.StreamGraphJson;
import org.snr.network.Network;
import org.snr.spanedge.Plan;
import org.snr.spanedge.ScheduleOptions;
import org.snr.spanedge.Scheduler;
import org.snr.spanedge.StreamGraph;
import org.snr.view.PlanText;
import org.snr.view.ScheduleUsage;

/** {@code snr-schedule}. It changes nothing, but it reads the controller's files, so it is for administrators. */
final class ScheduleCommands {
    private ScheduleCommands() {}

    static List<SnrCommand> all() {
        return List.of(new SnrCommand(
                "snr-schedule", "FILE", ScheduleUsage.SUMMARY, ScheduleUsage.options(), ScheduleCommands::schedule));
    }

    private static void schedule(Call call) {
        ScheduleOptions options = new ScheduleOptions(call.values(ScheduleOptions.keys()));
        StreamGraph graph = StreamGraphJson.read(Path.of(call.operands(1, 1).get(0)));
        Map.Entry<Plan, Network> planned =
                call.service.plan((planner, network) -> Map.entry(Scheduler.plan(graph, network, options), network));
        call.answer(() -> PlanJson.write(planned.getKey()), () -> PlanText.lines(planned.getKey(), planned.getValue()));
    }
}
