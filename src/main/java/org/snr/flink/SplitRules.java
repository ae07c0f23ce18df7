package org.snr.flink;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.api.common.functions.RichFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamFilter;
import org.apache.flink.streaming.api.operators.StreamFlatMap;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamProject;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.runtime.operators.CodeGenOperatorFactory;

/**
 * Which operators may run before a union, as one copy for each input. An operator is whole unless a rule here frees it.
 *
 * <p>A copy keeps the operator's parallelism and its input's partitioning, so each record meets the same subtask as
 * before. Flink merges a union's inputs in no set order. So an operator that treats each record by itself gives nothing
 * before the union that it could not have given after it. For the partial aggregates, see {@link SiteWindowAggregate}.
 */
final class SplitRules {
    private static final Set<String> RECORD_BY_RECORD = Set.of("Calc", "Expand", "Correlate");
    private static final Set<String> PARTIAL = Set.of("LocalWindowAggregate", "LocalGroupAggregate");
    private static final Set<Class<?>> WITH_FUNCTION = Set.of(StreamFilter.class, StreamMap.class, StreamFlatMap.class);

    private static final Pattern CALL = Pattern.compile("([\\w$]+)\\(");
    /** What may stand before a bracket in a partial aggregate's description. The order of the rows changes none of them. */
    private static final Pattern ORDER_FREE = Pattern.compile(
            "(COUNT|SUM|\\$SUM0|AVG|MIN|MAX)(_RETRACT)?|DISTINCT|slice_end|TUMBLE|HOP|CUMULATE|Local\\w+Aggregate");

    private static final String WATERMARKS =
            "org.apache.flink.streaming.runtime.operators.TimestampsAndWatermarksOperator";
    private static final String WINDOW = "org.apache.flink.streaming.runtime.operators.windowing.WindowOperator";

    private SplitRules() {}

    static Optional<String> whyWhole(StreamNode node, StreamGraph graph) {
        String kind = Step.sqlKind(node);
        Object operator = operator(node);
        if (PARTIAL.contains(kind)) {
            return whyNotPartial(node, kind);
        } else if (node.getStatePartitioners().length > 0) {
            return Optional.of(whyKeyedIsWhole(node, kind));
        } else if (node.getTypeSerializersIn().length > 1) {
            return Optional.of("it joins several inputs");
        } else if (RECORD_BY_RECORD.contains(kind) && node.getOperatorFactory() instanceof CodeGenOperatorFactory) {
            return whyNotRecordByRecord(node);
        } else if (operator instanceof StreamProject
                || operator != null && WITH_FUNCTION.contains(operator.getClass())) {
            if (graph.getExecutionConfig().isObjectReuseEnabled()) {
                return Optional.of("the job reuses objects, which a copy would share with its neighbours");
            }
            return operator instanceof StreamProject
                    ? Optional.empty()
                    : whyNotStateless(((AbstractUdfStreamOperator<?, ?>) operator).getUserFunction());
        } else if (is(node, WATERMARKS) || kind.equals("WatermarkAssigner")) {
            return Optional.of("it makes watermarks from all of its inputs together");
        }
        return Optional.of("it may keep state or use timers");
    }

    /** Null if its factory makes it only when the task starts. */
    static Object operator(StreamNode node) {
        StreamOperatorFactory<?> factory = node.getOperatorFactory();
        return factory instanceof SimpleOperatorFactory ? ((SimpleOperatorFactory<?>) factory).getOperator() : null;
    }

    /** Where Flink 1.20 has the operator, Flink 2 may have a factory that is named after it. */
    private static boolean is(StreamNode node, String operatorClass) {
        return Objects.requireNonNullElse(operator(node), node.getOperatorFactory())
                .getClass()
                .getName()
                .startsWith(operatorClass);
    }

    private static String whyKeyedIsWhole(StreamNode node, String kind) {
        if (kind.startsWith("Global")) {
            return "it merges the partial results";
        } else if (kind.equals("GroupAggregate")) {
            return "Flink planned no partial stage; it does under table.exec.mini-batch.enabled, if every function can merge";
        } else if (kind.endsWith("WindowAggregate")) {
            return "Flink planned no partial stage; it does for TUMBLE, HOP and CUMULATE tables on event time, if every"
                    + " function can merge";
        } else if (kind.endsWith("Join")) {
            return "a join needs all rows of a key in one place";
        } else if (is(node, WINDOW)) {
            return "Flink does not promise that a DataStream window's function can merge parts in any order";
        }
        return "it keeps state for each key";
    }

    private static Optional<String> whyNotPartial(StreamNode node, String kind) {
        Optional<String> unknown = CALL.matcher(node.getOperatorDescription())
                .results()
                .map(call -> call.group(1))
                .filter(name -> !ORDER_FREE.matcher(name).matches())
                .findFirst();
        if (unknown.isPresent()) {
            return Optional.of(unknown.get() + " may depend on the order of the rows");
        }
        try {
            siteFactory(node);
            if (kind.equals("LocalWindowAggregate")
                    && (node.getOperatorDescription().contains("offset=[")
                            || SiteWindowAggregate.isShiftedByItsZone(operator(node)))) {
                return Optional.of("its windows are shifted by an offset or a time zone, and Flink then sends partial"
                        + " results at times that depend on the merged watermark");
            }
            return Optional.empty();
        } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
            return Optional.of("this release of Flink builds it in a way that SNR does not know");
        }
    }

    private static Optional<String> whyNotRecordByRecord(StreamNode node) {
        if (node.getOperatorDescription().contains("CURRENT_WATERMARK")) {
            return Optional.of("it reads the watermark of all its inputs together");
        } else if (Pattern.compile("\\bRAND(_INTEGER)?\\(")
                .matcher(node.getOperatorDescription())
                .find()) {
            return Optional.of("its copies would draw the same random numbers from a seed");
        }
        for (Object used : ((CodeGenOperatorFactory<?>) node.getOperatorFactory())
                .getGeneratedClass()
                .getReferences()) {
            if (used instanceof UserDefinedFunction
                    && !used.getClass().getName().startsWith("org.apache.flink.table.")) {
                Optional<String> why = whyNotStateless(used);
                if (why.isPresent()) {
                    return why;
                }
            }
        }
        return Optional.empty();
    }

    /** A function remembers nothing if it takes no part in checkpoints and none of its fields can change. */
    private static Optional<String> whyNotStateless(Object function) {
        if (function instanceof RichFunction
                || function instanceof CheckpointedFunction
                || function instanceof CheckpointListener
                || isListCheckpointed(function.getClass())) {
            return Optional.of("its function may keep state");
        }
        for (Class<?> type = function.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                Class<?> held = field.getType();
                boolean constant = Modifier.isFinal(field.getModifiers())
                        && (held.isPrimitive() || held.isEnum() || held == String.class || held == Pattern.class);
                // Flink's own base classes and the compiler add only static fields that hold no records.
                boolean foreign = Modifier.isStatic(field.getModifiers())
                        && (field.isSynthetic()
                                || type.getName().startsWith("org.apache.flink.")
                                || held.getName().endsWith("Logger"));
                if (!constant && !foreign) {
                    return Optional.of("its function may remember earlier records in the field " + field.getName());
                }
            }
        }
        return Optional.empty();
    }

    /** By name, since the interface is deprecated. */
    private static boolean isListCheckpointed(Class<?> type) {
        return type != null
                && (type.getSimpleName().equals("ListCheckpointed")
                        || isListCheckpointed(type.getSuperclass())
                        || List.of(type.getInterfaces()).stream().anyMatch(SplitRules::isListCheckpointed));
    }

    /** What the copies of a splittable operator run. */
    static StreamOperatorFactory<?> siteFactory(StreamNode node) throws ReflectiveOperationException {
        String kind = Step.sqlKind(node);
        if (!PARTIAL.contains(kind)) {
            return node.getOperatorFactory();
        }
        StreamOperatorFactory<?> factory = SimpleOperatorFactory.of(
                kind.equals("LocalWindowAggregate")
                        ? SiteWindowAggregate.like(operator(node))
                        : SiteGroupAggregate.like(operator(node)));
        factory.setChainingStrategy(node.getOperatorFactory().getChainingStrategy());
        return factory;
    }

    /** Whether its checkpoints may hold anything that is made from its input. */
    static boolean mayKeepRecords(StreamNode node) {
        return !Step.sqlKind(node).matches("Calc|Local.*Aggregate|(Watermark|MiniBatch)Assigner")
                && !is(node, WATERMARKS);
    }

    /** A first guess at bytes out over bytes in, by the kind of operator alone. */
    static double estimatedRatio(StreamNode node) {
        String kind = Step.sqlKind(node);
        Object operator = operator(node);
        if (kind.matches("Local.*Aggregate|(Group)?WindowAggregate") || is(node, WINDOW)) {
            return 0.02;
        }
        boolean filters = operator instanceof StreamFilter
                || kind.equals("Calc") && node.getOperatorDescription().contains("where=[");
        return filters || kind.matches("Global.*Aggregate|.*Rank|.*Deduplicate") ? 0.5 : 1;
    }
}
