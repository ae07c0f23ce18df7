package org.snr.cli;

import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.engine.EngineException;
import org.snr.view.Text;

/** Undoes {@link DeployCommand}. */
final class StopCommand implements Command {
    @Override
    public String name() {
        return "stop";
    }

    @Override
    public String usage() {
        return "NAME";
    }

    @Override
    public String summary() {
        return "Stop what a deployment started, and nothing else";
    }

    @Override
    public List<Option> options() {
        return List.of(DeploymentFile.STATE);
    }

    @Override
    public void run(Invocation call) throws IOException, EngineException, InterruptedException {
        String name = call.operands(1, 1).get(0);
        new DeploymentFile(call, name).existing().stop();
        call.print(List.of(Text.harmless("Stopped " + name)));
    }
}
