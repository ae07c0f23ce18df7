package org.snr.cli;

import static org.snr.engine.graph.GraphOptions.SAVE_JOB;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;
import org.snr.api.PlacementJson;
import org.snr.engine.Offer;
import org.snr.engine.Orchestrator;
import org.snr.engine.Report;
import org.snr.engine.graph.GraphOptions;
import org.snr.engine.graph.JobOutline;
import org.snr.engine.graph.OperatorPlan;
import org.snr.engine.graph.PinnedJob;
import org.snr.engine.host.EngineException;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.ClusterKind;
import org.snr.engine.spec.Job;
import org.snr.json.Json;
import org.snr.network.Network;
import org.snr.option.OptionValues;
import org.snr.option.Parameter;
import org.snr.placement.Placement;
import org.snr.view.OutputFile;
import org.snr.view.PlacementText;
import org.snr.view.Usage;

/** Places and runs a job on a WAN that has no controller, and so no steering. */
final class DeployCommand implements Command {
    private static final List<Parameter> FOR_GRAPH = Parameter.join(org.snr.placement.Option.TABLE, GraphOptions.TABLE);

    @Override
    public Usage usage() {
        List<Option> own = Usage.options(
                GraphOptions.TABLE,
                SharedOptions.forTopology(
                        Usage.option(SAVE_JOB, "FILE", GraphOptions.SAVE_JOB_HELP),
                        Usage.option("clusters", "FILE", "JSON with each cluster under its name"),
                        Usage.option("cluster", "NAME", "Which of them, if there are several"),
                        Usage.flag("dry-run", "Print every file and command, and change nothing"),
                        DeploymentFile.STATE,
                        Usage.ROUTES,
                        Usage.JSON));
        return new Usage(
                "snr deploy",
                "NAME TOPOLOGY --clusters FILE (--workers K | --reads SOURCE=SITE --writes SINK=SITE) [--job FILE]",
                "Start an engine and a job on the chosen sites, or move them",
                Usage.forRequest(Usage.options(Job.TABLE, own)));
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
            options.computeIfPresent(
                    Job.JOB_LIB,
                    (key, files) -> files.stream()
                            .map(file ->
                                    Path.of(file).toAbsolutePath().normalize().toString())
                            .collect(Collectors.toList()));
            cluster = Cluster.parse(
                    cluster.name(), cluster.toJson().put("jobs", jar.getRoot().toString()));
        }
        Job job = Job.parse(options);
        Optional<GraphOptions> graph = GraphOptions.ifAsked(
                OptionValues.parse(FOR_GRAPH, call.values(Parameter.keys(FOR_GRAPH)), "%s is none of %s"), job);
        Optional<OutputFile> jobFile = GraphOptions.jobFile(call.value(SAVE_JOB), graph);
        Network network = call.network(operands.get(1));
        DeploymentFile record = new DeploymentFile(call, operands.get(0));
        Offer offer = Orchestrator.offer(
                cluster,
                job,
                call.has("dry-run") ? network : Orchestrator.withoutLostSites(network, record.read()),
                Map.of(),
                record.read());
        Optional<PinnedJob> pinned = Optional.empty();
        if (graph.isPresent()) {
            JobOutline outline = new JobOutline(
                    operands.get(0), Orchestrator.describe(cluster, job, graph.get(), network, Map.of()), graph.get());
            if (jobFile.isPresent()) {
                jobFile.get().write(Json.print(outline.toJobFile()) + "\n");
            }
            pinned = Optional.of(new PinnedJob(outline, offer.network(), call.search()));
        }
        Placement placement = pinned.map(each -> each.placement)
                .orElseGet(() -> call.planner().place(offer.network(), call.request(), call.search()));
        Optional<OperatorPlan> operators = pinned.map(each -> each.plan);
        offer.check(placement.workers());

        ObjectNode json = PlacementJson.write(placement);
        pinned.ifPresent(each -> json.set("schedule", each.plan.toJson()));
        List<String> lines = new ArrayList<>(pinned.map(PinnedJob::lines).orElse(List.of()));
        if (pinned.isEmpty()) {
            lines.addAll(new PlacementText(network).lines(placement, call.has("routes")));
        } else if (call.has("routes")) {
            lines.add("");
            lines.addAll(new PlacementText(network).routes(placement, true));
        }
        lines.add("");
        if (call.has("dry-run")) {
            List<String> preview = Orchestrator.preview(record.notice(cluster, job, placement, operators));
            json.set("preview", Json.strings(preview));
            lines.addAll(preview);
        } else {
            record.deploy(cluster, job, placement, operators);
            json.set("engine", Report.of(record.read()).toJson());
            lines.addAll(Report.of(record.read()).lines());
        }
        call.answer(() -> json, () -> lines);
    }
}
