package org.snr.flink;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.runtime.jobgraph.JobType;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.flink.streaming.api.graph.StreamEdge;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.runtime.operators.sink.SinkWriterOperatorFactory;

/** A job's graph as named steps. It holds none of Flink's descriptions, which quote the job's literals and hints. */
final class Outline {
    private static final Pattern TABLE = Pattern.compile(
            "(?:TableSourceScan\\(table=\\[\\[[^,]*, [^,]*, |Sink\\(table=\\[[^.]*\\.[^.]*\\.)([^,\\]]+)");

    final StreamGraph graph;
    /** Each after those that feed it. */
    final List<Step> steps = new ArrayList<>();

    private final Map<StreamNode, Step> stepOf = new HashMap<>();

    /** @param sinkTables the table of each of a script's inserts; null for a jar */
    Outline(StreamGraph graph, List<String> sinkTables) {
        this.graph = graph;
        refuseWhatCannotBePinned();
        Set<StreamNode> upstreamFirst = new LinkedHashSet<>();
        graph.getStreamNodes().stream()
                .sorted(Comparator.comparing(StreamNode::getId))
                .forEach(node -> addAfterItsInputs(node, upstreamFirst));
        upstreamFirst.stream().filter(node -> node.getInEdges().isEmpty()).forEach(this::gatherSource);
        for (StreamNode node : upstreamFirst) {
            if (node.getOutEdges().isEmpty() || node.getOperatorFactory() instanceof SinkWriterOperatorFactory) {
                gatherSink(node, new Step(Step.Role.SINK));
            }
        }
        for (StreamNode node : upstreamFirst) {
            Step step = stepOf.computeIfAbsent(node, key -> new Step(Step.Role.OPERATOR));
            step.nodes.add(node);
            steps.remove(step);
            steps.add(step);
            inputs(node).stream().map(stepOf::get).filter(from -> from != step).forEach(step.inputs::add);
        }
        name(sinkTables);
        for (Step step : steps) {
            step.whyWhole = SplitRules.whyWhole(step.nodes.get(0), graph).orElse(null);
        }
    }

    private void refuseWhatCannotBePinned() {
        if (graph.getJobType() != JobType.STREAMING) {
            throw new JobRefusal("it is a batch job, and only a streaming job can be pinned");
        } else if (graph.isIterative()) {
            throw new JobRefusal("it has an iteration, and a job's data must flow one way");
        } else if (graph.hasFineGrainedResource()) {
            throw new JobRefusal("it asks for resources of its own for its slots, which pinning would replace");
        } else if (graph.getCheckpointConfig().isUnalignedCheckpointsEnabled()) {
            throw new JobRefusal("unaligned checkpoints hold records between tasks, and a new schedule has other tasks;"
                    + " set execution.checkpointing.unaligned.enabled to false");
        } else if (graph.getJobConfiguration().get(JobManagerOptions.SCHEDULER)
                        == JobManagerOptions.SchedulerType.Adaptive
                || graph.getJobConfiguration().contains(JobManagerOptions.SCHEDULER_MODE)) {
            throw new JobRefusal("Flink's adaptive scheduler would ignore the sites; use its default scheduler");
        }
    }

    private void addAfterItsInputs(StreamNode node, Set<StreamNode> order) {
        if (!order.contains(node)) {
            inputs(node).forEach(input -> addAfterItsInputs(input, order));
            order.add(node);
        }
    }

    private List<StreamNode> inputs(StreamNode node) {
        return node.getInEdges().stream().map(graph::getSourceVertex).collect(Collectors.toList());
    }

    /** A table's connector may read through a row of operators, of which only the last is described as the scan. */
    private void gatherSource(StreamNode first) {
        List<StreamNode> row = new ArrayList<>(List.of(first));
        StreamNode last = first;
        while (Step.sqlKind(last).isEmpty() && last.getOutEdges().size() == 1) {
            last = graph.getTargetVertex(last.getOutEdges().get(0));
            row.add(last);
        }
        boolean scan = Step.sqlKind(last).equals("TableSourceScan")
                && row.stream().allMatch(node -> node.getInEdges().size() <= 1);
        Step source = new Step(Step.Role.SOURCE);
        (scan ? row : List.of(first)).forEach(node -> stepOf.put(node, source));
    }

    /** A sink is all that follows its writer, and in SQL all that its connector has put after the planner's operators. */
    private void gatherSink(StreamNode node, Step sink) {
        if (stepOf.putIfAbsent(node, sink) != null) {
            return;
        }
        for (StreamEdge edge : node.getOutEdges()) {
            gatherSink(graph.getTargetVertex(edge), sink);
        }
        for (StreamNode input : inputs(node)) {
            if (Step.sqlKind(input).isEmpty() && input.getOutEdges().size() == 1 && followsSql(input)) {
                gatherSink(input, sink);
            }
        }
    }

    private boolean followsSql(StreamNode node) {
        if (node.getOperatorName().matches("(?s)(TableToDataSt|SinkConversion).*")) {
            // From here on the operators are the job's own.
            return false;
        }
        return !Step.sqlKind(node).isEmpty() || inputs(node).stream().limit(1).anyMatch(this::followsSql);
    }

    private void name(List<String> sinkTables) {
        List<Step> unnamedSinks = new ArrayList<>();
        List<String> otherTables = new ArrayList<>(sinkTables == null ? List.of() : sinkTables);
        for (Step step : steps) {
            step.table = step.role == Step.Role.OPERATOR ? null : table(step).orElse(null);
            if (step.role == Step.Role.SINK && step.table != null) {
                otherTables.removeIf(step.table::equals);
            } else if (step.role == Step.Role.SINK) {
                unnamedSinks.add(step);
            }
        }
        // The file connector's operators do not name their table, but Flink numbers them in the order of the inserts.
        unnamedSinks.sort(Comparator.comparing(sink -> sink.nodes.get(0).getId()));
        if (unnamedSinks.size() < otherTables.size()) {
            // Flink 2 lets the inserts into one table share a sink.
            otherTables = new ArrayList<>(new LinkedHashSet<>(otherTables));
        }
        for (int i = 0; unnamedSinks.size() == otherTables.size() && i < otherTables.size(); i++) {
            unnamedSinks.get(i).table = otherTables.get(i);
        }
        Set<String> taken = new HashSet<>();
        for (Step step : steps) {
            String label = step.table == null ? ownLabel(step.nodes.get(0)) : step.table;
            step.name = label;
            for (int number = 2; !taken.add(step.name); number++) {
                step.name = label + "#" + number;
            }
        }
    }

    private static Optional<String> table(Step step) {
        for (StreamNode node : step.nodes) {
            Matcher table = TABLE.matcher(node.getOperatorDescription());
            // A writer and a committer are described by their names alone, as in "totals[7]: Writer".
            Matcher part = Pattern.compile("(.+)\\[\\d+]: .+").matcher(node.getOperatorName());
            if (table.find()) {
                return Optional.of(table.group(1));
            } else if (part.matches()) {
                return Optional.of(part.group(1));
            }
        }
        return Optional.empty();
    }

    /** Without what stands in brackets, which may quote the job or differ between runs. */
    private static String ownLabel(StreamNode node) {
        String kind = Step.sqlKind(node);
        return kind.isEmpty()
                ? node.getOperatorName()
                        .replaceFirst("(?s)\\s*\\(.*", "")
                        .replaceAll(": Writer$|^(Source|Sink): |\\[\\d+]", "")
                : kind;
    }

    JsonNode toJson() {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.put(
                "parallelism",
                graph.getStreamNodes().stream()
                        .mapToInt(StreamNode::getParallelism)
                        .reduce(1, Math::max));
        json.put("checkpoints", graph.getCheckpointConfig().isCheckpointingEnabled());
        ArrayNode list = json.putArray("steps");
        for (Step step : steps) {
            StreamNode first = step.nodes.get(0);
            ObjectNode entry = list.addObject()
                    .put("name", step.name)
                    .put("table", step.table)
                    .put("uid", Step.sqlKind(first).isEmpty() ? first.getTransformationUID() : null)
                    .put("role", step.role.name().toLowerCase(Locale.ROOT))
                    .put("splittable", step.isSplittable())
                    .put("whyWhole", step.role == Step.Role.OPERATOR ? step.whyWhole : null)
                    .put("mayKeepRecords", step.mayKeepRecords())
                    .put("outputRatio", SplitRules.estimatedRatio(first));
            ArrayNode inputs = entry.putArray("inputs");
            step.inputs.forEach(input -> inputs.add(input.name));
        }
        return json;
    }
}
