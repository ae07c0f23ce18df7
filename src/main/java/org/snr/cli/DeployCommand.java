package org.snr.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.snr.api.PlacementJson;
import org.snr.engine.Offer;
import org.snr.engine.Orchestrator;
import org.snr.engine.Report;
import org.snr.engine.host.EngineException;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.ClusterKind;
import org.snr.engine.spec.Job;
import org.snr.json.Json;
import org.snr.network.Network;
import org.snr.placement.Placement;
import org.snr.view.PlacementText;
import org.snr.view.Usage;

/** Places and runs a job on a WAN that has no controller, and so no steering. */
final class DeployCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "snr deploy",
                "NAME TOPOLOGY --workers K --clusters FILE [--job JAR]",
                "Start an engine and a job on the chosen sites, or move them",
                Usage.forRequest(Usage.options(
                        Job.TABLE,
                        SharedOptions.forTopology(
                                Usage.option("clusters", "FILE", "JSON with each cluster under its name"),
                                Usage.option("cluster", "NAME", "Which of them, if there are several"),
                                Usage.flag("dry-run", "Print every file and command, and change nothing"),
                                DeploymentFile.STATE,
                                Usage.ROUTES,
                                Usage.JSON))));
    }

    @Override
    public void run(Invocation call) throws IOException, EngineException, InterruptedException {
        List<String> operands = call.operands(2, 2);
        Map<String, List<String>> options = call.values(Job.KEYS);
        Cluster cluster = ClustersFile.chosen(call);
        if (options.containsKey(Job.JOB)
                && cluster.kind() != ClusterKind.WEBHOOK
                && !cluster.toJson().has("jobs")) {
            // Here the user is the operator, and may name any file.
            Path jar =
                    Path.of(call.value(Job.JOB).orElseThrow()).toAbsolutePath().normalize();
            options.put(Job.JOB, List.of(jar.toString()));
            cluster = Cluster.parse(
                    cluster.name(), cluster.toJson().put("jobs", jar.getRoot().toString()));
        }
        Job job = Job.parse(options);
        Network network = call.network(operands.get(1));
        DeploymentFile record = new DeploymentFile(call, operands.get(0));
        Offer offer = Orchestrator.offer(
                cluster,
                job,
                call.has("dry-run") ? network : Orchestrator.withoutLostSites(network, record.read()),
                Map.of(),
                record.read());
        Placement placement = call.planner().place(offer.network(), call.request(), call.search());
        offer.check(placement.workers());

        ObjectNode json = PlacementJson.write(placement);
        List<String> lines = new ArrayList<>(new PlacementText(network).lines(placement, call.has("routes")));
        lines.add("");
        if (call.has("dry-run")) {
            List<String> preview = Orchestrator.preview(record.notice(cluster, job, placement));
            json.set("preview", Json.strings(preview));
            lines.addAll(preview);
        } else {
            record.deploy(cluster, job, placement);
            json.set("engine", Report.of(record.read()).toJson());
            lines.addAll(Report.of(record.read()).lines());
        }
        call.answer(() -> json, () -> lines);
    }
}
