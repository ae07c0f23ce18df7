package org.snr.flink;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.resources.ExternalResource;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.runtime.clusterframework.types.ResourceProfile;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.graph.StreamEdge;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.graph.StreamingJobGraphGenerator;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;

/**
 * Rewrites a graph as a plan says. The plan has two objects:
 *
 * <ul>
 *   <li>{@code copies} gives the site of each step by its name. A splittable step has a copy for each copy that feeds it,
 *       which is named after both, as in {@code Calc(clicks_eu)}. A site is the name of an external resource that only
 *       its task managers have.
 *   <li>{@code managedBytes} gives the managed memory of one slot at each site.
 * </ul>
 *
 * The copies are the same under every plan, so only the sites and the chains differ between schedules.
 */
final class Pinning {
    private static final int LONGEST_METRIC_NAME = 80;

    private final Outline outline;
    private final StreamGraph graph;
    private final JsonNode plan;
    private final Map<StreamNode, String> copyNames = new LinkedHashMap<>();
    /** By node id. Flink 1.20 has no public getter. */
    private final Map<Integer, Integer> maxParallelism = new HashMap<>();

    private int nextId;

    Pinning(Outline outline, JsonNode plan) {
        this.outline = outline;
        this.plan = plan;
        graph = outline.graph;
        nextId = graph.getStreamNodes().stream()
                        .mapToInt(StreamNode::getId)
                        .max()
                        .orElseThrow()
                + 1;
    }

    void apply() {
        try {
            OperatorIds.fix(graph);
            fixMaxParallelism();
            for (Step step : outline.steps) {
                if (step.isSplittable()) {
                    split(step, step.nodes.get(0));
                } else {
                    step.nodes.forEach(node -> copyNames.put(node, step.name));
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new JobRefusal("this release of Flink builds its graphs in a way that SNR does not know: " + e);
        }
        List<String> planned = new ArrayList<>();
        plan.path("copies").fieldNames().forEachRemaining(planned::add);
        if (!Set.copyOf(planned).equals(new HashSet<>(copyNames.values()))) {
            throw new JobRefusal("the job has other operators than when it was planned; its main method must build the"
                    + " same graph each time, on every site's installation");
        }
        copyNames.forEach(
                (node, name) -> pin(node, plan.path("copies").path(name).asText()));
        Map<String, StreamNode> last = new HashMap<>();
        copyNames.forEach((node, name) -> last.put(name, node));
        last.forEach((name, node) -> mark(node, planned.indexOf(name)));
    }

    /** State is saved with the maximum parallelism of its chain's head, and is refused under another. */
    private void fixMaxParallelism() throws ReflectiveOperationException {
        for (StreamNode node : graph.getStreamNodes()) {
            StreamNode head = node;
            while (head.getInEdges().size() == 1
                    && StreamingJobGraphGenerator.isChainable(head.getInEdges().get(0), graph)) {
                head = graph.getSourceVertex(head.getInEdges().get(0));
            }
            maxParallelism.put(node.getId(), PrivateFields.read(StreamNode.class, head, "maxParallelism"));
        }
        maxParallelism.forEach(graph::setMaxParallelism);
    }

    private void split(Step step, StreamNode whole) throws ReflectiveOperationException {
        Map<StreamNode, List<StreamEdge>> byInput = new LinkedHashMap<>();
        for (StreamEdge edge : whole.getInEdges()) {
            byInput.computeIfAbsent(graph.getSourceVertex(edge), key -> new ArrayList<>())
                    .add(edge);
        }
        if (byInput.size() == 1) {
            copyNames.put(whole, copyName(step, byInput.keySet().iterator().next()));
            return;
        }
        StreamOperatorFactory<?> factory = SplitRules.siteFactory(whole);
        for (Map.Entry<StreamNode, List<StreamEdge>> input : byInput.entrySet()) {
            StreamNode copy = copyOf(whole, factory, input.getKey());
            copyNames.put(copy, copyName(step, input.getKey()));
            graph.setTransformationUID(copy.getId(), "snr-copy " + copyNames.get(copy));
            input.getValue().forEach(edge -> connect(input.getKey(), copy, edge));
            whole.getOutEdges().forEach(edge -> connect(copy, graph.getTargetVertex(edge), edge));
        }
        whole.getInEdges()
                .forEach(edge -> graph.getSourceVertex(edge).getOutEdges().remove(edge));
        whole.getOutEdges()
                .forEach(edge -> graph.getTargetVertex(edge).getInEdges().remove(edge));
        graph.getStreamNodes().remove(whole);
    }

    private String copyName(Step step, StreamNode input) {
        return step.name + "(" + copyNames.get(input) + ")";
    }

    private StreamNode copyOf(StreamNode whole, StreamOperatorFactory<?> factory, StreamNode input) {
        int id = nextId++;
        graph.addOperator(id, null, null, factory, null, null, whole.getOperatorName());
        graph.setParallelism(id, whole.getParallelism());
        // Equal to its input's wherever the two can be chained, so that it is the same in every schedule.
        maxParallelism.put(
                id,
                input.getParallelism() == whole.getParallelism()
                        ? maxParallelism.get(input.getId())
                        : JobVertex.MAX_PARALLELISM_DEFAULT);
        graph.setMaxParallelism(id, maxParallelism.get(id));
        StreamNode copy = graph.getStreamNode(id);
        copy.setOperatorDescription(whole.getOperatorDescription());
        copy.setBufferTimeout(whole.getBufferTimeout());
        copy.setSerializersIn(whole.getTypeSerializersIn());
        copy.setSerializerOut(whole.getTypeSerializerOut());
        copy.setManagedMemoryUseCaseWeights(
                whole.getManagedMemoryOperatorScopeUseCaseWeights(), whole.getManagedMemorySlotScopeUseCases());
        return copy;
    }

    private static void connect(StreamNode from, StreamNode to, StreamEdge like) {
        StreamEdge edge = new StreamEdge(
                from,
                to,
                like.getTypeNumber(),
                like.getBufferTimeout(),
                like.getPartitioner(),
                like.getOutputTag(),
                like.getExchangeMode(),
                from.getOutEdges().size(),
                null);
        edge.setSupportsUnalignedCheckpoints(like.supportsUnalignedCheckpoints());
        from.addOutEdge(edge);
        to.addInEdge(edge);
    }

    /**
     * Tells SNR, through the job's plan in Flink's API, where to find a copy's rates. The mark gives the copy's position in
     * {@code copies}, how many of its streams leave its task, and its name as Flink spells it in metrics.
     */
    private void mark(StreamNode node, int position) {
        if (node.getOutEdges().isEmpty()) {
            return;
        }
        long leaving = node.getOutEdges().stream()
                .filter(edge -> !StreamingJobGraphGenerator.isChainable(edge, graph))
                .count();
        String name = node.getOperatorName();
        String inMetrics =
                name.substring(0, Math.min(name.length(), LONGEST_METRIC_NAME)).replaceAll("[ .:,]", "_");
        node.setOperatorDescription(node.getOperatorDescription() + " {snr " + position + " " + leaving + " "
                + URLEncoder.encode(inMetrics, StandardCharsets.UTF_8) + "}");
    }

    /** Flink only counts processors and heap, so a token amount of each will do. Managed memory it really hands out. */
    private void pin(StreamNode node, String site) {
        if (!plan.path("managedBytes").has(site)) {
            throw new JobRefusal("no task manager with the resource " + site + " has registered");
        }
        node.setSlotSharingGroup(site);
        graph.setSlotSharingGroupResource(Map.of(
                site,
                ResourceProfile.newBuilder()
                        .setCpuCores(0.01)
                        .setTaskHeapMemory(new MemorySize(1 << 10))
                        .setManagedMemory(new MemorySize(
                                plan.path("managedBytes").path(site).asLong()))
                        .setExtendedResource(new ExternalResource(site, 1))
                        .build()));
    }
}
