package org.snr.spanedge;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;

/** Operators, each in a group, and the streams between them. Some operators read a source. Cycles are allowed. */
public final class StreamGraph {
    private final String name;
    private final Map<String, Group> groupOf;
    private final Map<String, DataSource> sourceOf;
    private final List<Stream> streams;
    private final Map<String, List<Stream>> outgoing = new HashMap<>();
    private final List<String> operators;

    /**
     * @param groupOf each operator's group
     * @param sourceOf the source of each operator that reads one
     */
    public StreamGraph(
            String name, Map<String, Group> groupOf, Map<String, DataSource> sourceOf, List<Stream> streams) {
        this.name = name;
        // In order of name, so that the order of the input decides nothing.
        this.groupOf = new TreeMap<>(groupOf);
        this.sourceOf = Map.copyOf(sourceOf);
        this.streams = streams.stream()
                .sorted(Comparator.comparing(Stream::from).thenComparing(Stream::to))
                .collect(Collectors.toUnmodifiableList());
        if (groupOf.isEmpty()) {
            throw new BadInputException("the stream graph has no operators");
        }
        groupOf.keySet().forEach(operator -> outgoing.put(operator, new ArrayList<>()));
        for (Stream stream : this.streams) {
            for (String end : List.of(stream.from(), stream.to())) {
                if (!groupOf.containsKey(end)) {
                    throw new BadInputException(stream + ": there is no operator " + end);
                }
            }
            outgoing.get(stream.from()).add(stream);
        }
        operators = upstreamFirst();
    }

    /** Reverse postorder from the sources, which is topological but for the streams that close a cycle. */
    private List<String> upstreamFirst() {
        List<String> starts = new ArrayList<>(groupOf.keySet());
        Collections.reverse(starts);
        starts.sort((a, b) -> Boolean.compare(sourceOf.containsKey(b), sourceOf.containsKey(a)));
        Deque<String> order = new ArrayDeque<>();
        Set<String> seen = new HashSet<>();
        Deque<Map.Entry<String, Iterator<Stream>>> path = new ArrayDeque<>();
        for (String start : starts) {
            if (seen.add(start)) {
                path.push(Map.entry(start, streamsFrom(start).iterator()));
            }
            while (!path.isEmpty()) {
                Iterator<Stream> rest = path.peek().getValue();
                if (!rest.hasNext()) {
                    order.push(path.pop().getKey());
                    continue;
                }
                String next = rest.next().to();
                if (seen.add(next)) {
                    path.push(Map.entry(next, streamsFrom(next).iterator()));
                }
            }
        }
        return List.copyOf(order);
    }

    public String name() {
        return name;
    }

    /** Each before those that it feeds. */
    public List<String> operators() {
        return operators;
    }

    /** In the order of their first operators. */
    public List<Group> groups() {
        Set<Group> groups = new LinkedHashSet<>();
        operators.forEach(operator -> groups.add(groupOf(operator)));
        return List.copyOf(groups);
    }

    public Group groupOf(String operator) {
        return groupOf.get(operator);
    }

    public Optional<DataSource> sourceOf(String operator) {
        return Optional.ofNullable(sourceOf.get(operator));
    }

    public List<Stream> streams() {
        return streams;
    }

    List<Stream> streamsFrom(String operator) {
        return outgoing.get(operator);
    }
}
