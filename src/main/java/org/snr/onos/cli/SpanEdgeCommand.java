package org.snr.onos.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.snr.api.ScheduleJson;
import org.snr.api.StreamGraphJson;
import org.snr.job.StreamGraph;
import org.snr.network.Network;
import org.snr.onos.SearchSize;
import org.snr.spanedge.ScheduleOptions;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.scheduler.Scheduler;
import org.snr.view.ScheduleText;
import org.snr.view.Usage;

/** {@code snr-schedule}. It changes nothing, but it reads the controller's files, so it is for administrators. */
final class SpanEdgeCommand {
    private SpanEdgeCommand() {}

    static SnrCommand create() {
        return new SnrCommand(
                "snr-schedule",
                "FILE",
                ScheduleOptions.SUMMARY,
                Usage.options(ScheduleOptions.TABLE, List.of()),
                SpanEdgeCommand::schedule);
    }

    private static void schedule(Call call) {

        ScheduleOptions options = new ScheduleOptions(call.values());
        StreamGraph graph = StreamGraphJson.read(Path.of(call.operands(1, 1).get(0)));
        Map.Entry<Schedule, Network> planned = call.service.plan(
                SearchSize.ofRoutes(options.request(), graph.streams().size()), network -> {
                    // Sites and copies multiply the streams, and only the network tells by how much.
                    SearchSize.ofRoutes(options.request(), Scheduler.mostRoutes(graph, network, options))
                            .check(network);
                    return Map.entry(Scheduler.plan(graph, network, options, call.search()), network);
                });
        call.answer(
                () -> ScheduleJson.write(planned.getKey()),
                () -> ScheduleText.lines(planned.getKey(), planned.getValue()));
    }
}
