package org.snr.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.Option;
import org.snr.format.PlanJson;
import org.snr.format.StreamGraphJson;
import org.snr.network.Network;
import org.snr.spanedge.Plan;
import org.snr.spanedge.ScheduleOptions;
import org.snr.spanedge.Scheduler;
import org.snr.spanedge.StreamGraph;
import org.snr.view.PlanText;
import org.snr.view.Usage;

/** Plans a stream graph on a topology from a file. */
final class ScheduleCommand implements Command {
    @Override
    public Usage usage() {
        Map<String, String> help =
                Map.of("strategy", ScheduleOptions.STRATEGY_HELP, "time-limit", ScheduleOptions.TIME_LIMIT_HELP);
        List<Option> options = new ArrayList<>();
        options.add(Usage.option(ScheduleOptions.HUBS, "SITES", ScheduleOptions.HUBS_HELP));
        ScheduleOptions.SHARED.forEach(option -> options.add(Usage.option(
                option.key(),
                option.key().equals("strategy") ? "optimal|closest" : option.metavar(),
                help.getOrDefault(option.key(), option.help()))));
        options.addAll(SharedOptions.forTopology(Usage.JSON));
        return new Usage(
                "snr schedule",
                "TOPOLOGY STREAM_GRAPH",
                "Put a stream graph's local tasks on spokes and its global tasks on hubs",
                options);
    }

    @Override
    public void run(Invocation call) {
        List<String> files = call.operands(2, 2);
        ScheduleOptions options = new ScheduleOptions(call.values(ScheduleOptions.keys()));
        StreamGraph graph = StreamGraphJson.read(Path.of(files.get(1)));
        Network network = call.network(files.get(0));
        Plan plan = Scheduler.plan(graph, network, options);
        call.answer(() -> PlanJson.write(plan), () -> PlanText.lines(plan, network));
    }
}
