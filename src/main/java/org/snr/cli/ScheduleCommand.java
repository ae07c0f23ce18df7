package org.snr.cli;

import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.api.ScheduleJson;
import org.snr.api.StreamGraphJson;
import org.snr.job.StreamGraph;
import org.snr.network.Network;
import org.snr.spanedge.ScheduleOptions;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.scheduler.Scheduler;
import org.snr.view.ScheduleText;
import org.snr.view.Usage;

/** Schedules a job on a topology from a file. */
final class ScheduleCommand implements Command {
    @Override
    public Usage usage() {
        List<Option> options = Usage.options(ScheduleOptions.TABLE, SharedOptions.forTopology(Usage.JSON));
        return new Usage("snr schedule", "TOPOLOGY JOB", ScheduleOptions.SUMMARY, options);
    }

    @Override
    public void run(Invocation call) {
        List<String> files = call.operands(2, 2);
        ScheduleOptions options = new ScheduleOptions(call.values(ScheduleOptions.keys()));
        StreamGraph graph = StreamGraphJson.read(Path.of(files.get(1)));
        Network network = call.network(files.get(0));
        Schedule plan = Scheduler.plan(graph, network, options, call.searchThatAnswersEarly());
        call.answer(() -> ScheduleJson.write(plan), () -> ScheduleText.lines(plan, network));
    }
}
