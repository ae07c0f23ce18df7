package org.snr.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.snr.api.PlacementJson;
import org.snr.api.ScheduleJson;
import org.snr.api.StreamGraphJson;
import org.snr.job.StreamGraph;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.option.Parameter;
import org.snr.placement.Option;
import org.snr.placement.Request;
import org.snr.placement.Tradeoffs;
import org.snr.spanedge.ScheduleOptions;
import org.snr.spanedge.result.ScheduleFrontier;
import org.snr.spanedge.scheduler.Scheduler;
import org.snr.view.PlacementText;
import org.snr.view.ScheduleText;
import org.snr.view.Usage;

/** Lists the non-dominated placements, or a job's non-dominated schedules, so that nobody has to guess weights. */
final class TradeoffsCommand implements Command {
    private static final List<String> FOR_WORKERS = Parameter.keys(Option.TABLE);

    @Override
    public Usage usage() {
        List<Parameter> table = new ArrayList<>(Option.TABLE);
        ScheduleOptions.TABLE.stream()
                .filter(row -> !FOR_WORKERS.contains(row.key) && !row.key.equals(ScheduleOptions.MINIMIZE))
                .forEach(table::add);
        return new Usage(
                "snr tradeoffs",
                "TOPOLOGY (--workers K | JOB)",
                "List the best choices between delay, bandwidth and cost, or between a job's bill and its latency",
                Usage.options(table, SharedOptions.forTopology(Usage.JSON)));
    }

    @Override
    public void run(Invocation call) {
        List<String> files = call.operands(1, 2);
        if (files.size() == 2) {
            refuse(call, FOR_WORKERS, ScheduleOptions.keys(), "is for workers; a job's schedule decides that itself");
            ScheduleOptions options = new ScheduleOptions(call.values(ScheduleOptions.keys()));
            StreamGraph graph = StreamGraphJson.read(Path.of(files.get(1)));
            Network network = call.network(files.get(0));
            ScheduleFrontier frontier = Scheduler.tradeoffs(graph, network, options, call.searchThatAnswersEarly());
            call.answer(() -> ScheduleJson.write(frontier), () -> ScheduleText.lines(frontier, network));
            return;
        }
        refuse(call, ScheduleOptions.keys(), FOR_WORKERS, "is for a job; name its file after the topology");
        Request request = call.request();
        Network network = call.network(files.get(0));
        Tradeoffs tradeoffs = call.planner().tradeoffs(network, request, call.searchThatAnswersEarly());
        call.answer(() -> PlacementJson.write(tradeoffs), () -> new PlacementText(network).tradeoffs(tradeoffs));
    }

    private static void refuse(Invocation call, List<String> keys, List<String> allowed, String reason) {
        for (String key : keys) {
            if (call.has(key) && !allowed.contains(key)) {
                throw new BadInputException("--" + key + " " + reason);
            }
        }
    }
}
