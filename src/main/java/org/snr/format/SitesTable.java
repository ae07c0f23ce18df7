package org.snr.format;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;

/** Reads a table with one node a row, and adds its slots, labels and coordinates to the nodes of a topology. */
final class SitesTable {
    /** The first of these that the table has is the column that names the node. */
    private static final List<String> KEYS = List.of("id", "nodeid", "siteid", "node", "site", "sitename", "label");

    private static final Set<String> NUMBERS = Set.of("slots", "latitude", "longitude");

    private SitesTable() {}

    static NetworkBuilder read(Source source, NetworkBuilder builder) {
        Sheet sheet = Sheet.find(
                        source,
                        (row, next) -> keyColumn(row) >= 0
                                && row.stream().filter(cell -> !cell.isEmpty()).count() > 1)
                .orElseThrow(() ->
                        new BadInputException("no header with a column id, node or site, and at least one other"));
        List<String> header = sheet.header();
        String key = header.get(keyColumn(header));
        Numerals numerals = sheet.numerals(column -> NUMBERS.contains(NodeDraft.meaning(header.get(column))));
        // Null for a label that several nodes share.
        Map<String, NodeDraft> byName = new HashMap<>();
        builder.nodes()
                .values()
                .forEach(draft -> byName.put(
                        draft.node().label(), byName.containsKey(draft.node().label()) ? null : draft));
        byName.putAll(builder.nodes());
        Set<NodeDraft> described = new HashSet<>();
        sheet.forEachRow(row -> {
            Map<String, String> cells = sheet.named(row);
            String name = cells.remove(key);
            NodeDraft draft = byName.get(name);
            if (draft == null) {
                throw new BadInputException(
                        byName.containsKey(name)
                                ? "several nodes have the label " + name + "; name one by its id"
                                : name.isEmpty()
                                        ? "the row names no node"
                                        : "no node of the topology has the id or label " + name);
            } else if (!described.add(draft)) {
                throw new BadInputException("node " + name + " has a row already");
            }
            builder.describe(draft, cells, numerals);
        });
        return builder;
    }

    private static int keyColumn(List<String> header) {
        List<String> meanings = header.stream().map(NodeDraft::meaning).collect(Collectors.toList());
        return KEYS.stream()
                .mapToInt(meanings::indexOf)
                .filter(column -> column >= 0)
                .findFirst()
                .orElse(-1);
    }
}
