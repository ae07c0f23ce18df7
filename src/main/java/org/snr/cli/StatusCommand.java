package org.snr.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.snr.engine.ClusterHealth;
import org.snr.engine.Orchestrator;
import org.snr.engine.Report;
import org.snr.json.Json;
import org.snr.view.Text;
import org.snr.view.Usage;

/** What was deployed, and what its master says now. It fails if the two differ, for the sake of monitoring scripts. */
final class StatusCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "snr status",
                "[NAME]",
                "Show deployments, and ask their masters how they stand",
                List.of(DeploymentFile.STATE, Usage.JSON));
    }

    @Override
    public void run(Invocation call) throws IOException, InterruptedException {
        List<String> named = call.operands(0, 1);
        ArrayNode all = Json.array();
        List<String> lines = new ArrayList<>();
        List<String> unsound = new ArrayList<>();
        for (String name : named.isEmpty() ? DeploymentFile.names(call) : named) {
            DeploymentFile record = new DeploymentFile(call, name).existing();
            Report report = Report.of(record.read());
            Optional<ClusterHealth> health = Orchestrator.inspect(record.read());
            ObjectNode json = all.addObject().put("name", name);
            json.set("placement", record.placement());
            json.set("engine", report.toJson());
            json.set("health", health.map(ClusterHealth::toJson).orElse(null));
            lines.add(Text.harmless("Deployment " + name));
            lines.addAll(report.lines());
            health.map(ClusterHealth::lines).ifPresent(lines::addAll);
            if (!health.map(ClusterHealth::isSound).orElse(report.isClear())) {
                unsound.add(name);
            }
        }
        call.answer(
                () -> named.isEmpty() ? all : all.get(0), () -> lines.isEmpty() ? List.of("No deployments") : lines);
        if (!unsound.isEmpty()) {
            throw new IOException("not running as placed: " + String.join(", ", unsound));
        }
    }
}
