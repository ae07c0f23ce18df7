package org.snr.cli;

import java.io.IOException;
import java.util.List;
import org.snr.engine.Report;
import org.snr.engine.host.EngineException;
import org.snr.engine.spec.Notice;
import org.snr.view.Text;
import org.snr.view.Usage;

/** Undoes {@link DeployCommand}. */
final class StopCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "snr stop",
                "NAME",
                "Stop what a deployment started, and nothing else",
                List.of(Usage.flag(Notice.DISCARD_STATE, Notice.DISCARD_STATE_HELP), DeploymentFile.STATE));
    }

    @Override
    public void run(Invocation call) throws IOException, EngineException, InterruptedException {
        String name = call.operands(1, 1).get(0);
        DeploymentFile record = new DeploymentFile(call, name).existing();
        record.stop(call.has(Notice.DISCARD_STATE));
        call.print(List.of(Text.harmless("Stopped " + name
                + Report.of(record.read())
                        .savedState()
                        .map(state -> ". " + Report.howToResume(state))
                        .orElse(""))));
    }
}
