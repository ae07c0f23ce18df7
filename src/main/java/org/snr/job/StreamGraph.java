package org.snr.job;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;

/**
 * A job: operators, the streams between them, the sources that they read and the sinks that take their results.
 *
 * <p>It has no cycle, unless it is {@linkplain #isGrouped() wholly in groups}, as a Storm topology with feedback is.
 */
public final class StreamGraph {
    private final String name;

    /** In order of name, so that the order of the input decides nothing. */
    private final Map<String, Operator> byName = new TreeMap<>();

    private final List<Stream> streams;
    private final List<DataSink> sinks;
    private final Map<String, List<Stream>> outgoing = new HashMap<>();
    private final Map<String, List<Stream>> incoming = new HashMap<>();
    private final List<Operator> operators;

    /**
     * @param streams between operators
     * @param sinks of which the first says where the job runs today
     */
    public StreamGraph(String name, Collection<Operator> operators, List<Stream> streams, List<DataSink> sinks) {
        this.name = name;
        this.sinks = List.copyOf(sinks);
        this.streams = streams.stream()
                .sorted(Comparator.comparing(Stream::from).thenComparing(Stream::to))
                .collect(Collectors.toUnmodifiableList());
        if (operators.isEmpty()) {
            throw new BadInputException("the stream graph has no operators");
        }
        for (Operator operator : operators) {
            if (byName.put(operator.name(), operator) != null) {
                throw new BadInputException("two operators have the name " + operator.name());
            }
            outgoing.put(operator.name(), new ArrayList<>());
            incoming.put(operator.name(), new ArrayList<>());
        }
        for (Stream stream : this.streams) {
            requireOperator(stream, stream.from());
            requireOperator(stream, stream.to());
            outgoing.get(stream.from()).add(stream);
            incoming.get(stream.to()).add(stream);
        }
        sinks.forEach(sink -> sink.inputs().forEach(stream -> requireOperator(stream, stream.from())));
        this.operators = upstreamFirst();
        for (Operator operator : this.operators) {
            if (operator.group().isEmpty()
                    && operator.sources().isEmpty()
                    && streamsInto(operator).isEmpty()) {
                throw new BadStreamException(operator.name(), operator + " gets no data; give it a source or inputs");
            }
        }
    }

    private void requireOperator(Stream stream, String end) {
        if (!byName.containsKey(end)) {
            throw new BadStreamException(stream.to(), stream + ": there is no operator " + end);
        }
    }

    /** Reverse postorder from the sources, which is topological but for the streams that close a cycle. */
    private List<Operator> upstreamFirst() {
        List<Operator> starts = new ArrayList<>(byName.values());
        Collections.reverse(starts);
        starts.sort(Comparator.comparing(operator -> operator.sources().isEmpty()));
        Deque<Operator> order = new ArrayDeque<>();
        Set<String> seen = new HashSet<>();
        Set<String> done = new HashSet<>();
        Deque<Map.Entry<String, Iterator<Stream>>> path = new ArrayDeque<>();
        boolean mayCycle = isGrouped();
        for (Operator start : starts) {
            if (seen.add(start.name())) {
                path.push(Map.entry(start.name(), outgoing.get(start.name()).iterator()));
            }
            while (!path.isEmpty()) {
                Iterator<Stream> rest = path.peek().getValue();
                if (!rest.hasNext()) {
                    done.add(path.peek().getKey());
                    order.push(byName.get(path.pop().getKey()));
                    continue;
                }
                String next = rest.next().to();
                if (seen.add(next)) {
                    path.push(Map.entry(next, outgoing.get(next).iterator()));
                } else if (!mayCycle && !done.contains(next)) {
                    List<String> cycle = new ArrayList<>(List.of(next));
                    path.forEach(step -> cycle.add(0, step.getKey()));
                    throw new BadStreamException(
                            next,
                            "the streams " + String.join(" > ", cycle.subList(cycle.indexOf(next), cycle.size()))
                                    + " make a cycle; a job's data must flow one way");
                }
            }
        }
        return List.copyOf(order);
    }

    public String name() {
        return name;
    }

    /** Each before those that it feeds. */
    public List<Operator> operators() {
        return operators;
    }

    public Optional<Operator> operator(String named) {
        return Optional.ofNullable(byName.get(named));
    }

    /** In the order of their first operators. */
    public List<Group> groups() {
        return operators.stream()
                .flatMap(operator -> operator.group().stream())
                .distinct()
                .collect(Collectors.toList());
    }

    /** Whether it is a graph in SpanEdge's own terms: every operator is in a group, and there is no sink. */
    public boolean isGrouped() {
        return sinks.isEmpty()
                && byName.values().stream()
                        .allMatch(operator -> operator.group().isPresent());
    }

    /** Those between operators. */
    public List<Stream> streams() {
        return streams;
    }

    public List<Stream> streamsInto(Operator operator) {
        return Collections.unmodifiableList(incoming.get(operator.name()));
    }

    public List<DataSink> sinks() {
        return sinks;
    }
}
