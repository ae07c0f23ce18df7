package org.snr.topology.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.snr.input.InputFile;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Node;
import org.snr.network.Value;
import org.snr.topology.draft.Mappings;
import org.snr.topology.draft.NetworkBuilder;
import org.snr.topology.draft.NodeDraft;
import org.snr.topology.field.Field;
import org.snr.topology.field.Heading;
import org.snr.topology.field.Numerals;

/** Reads a table with one node a row, and adds its slots, labels and coordinates to the nodes of a topology. */
public final class SitesTable {
    /** The first of these that the table has is the column that names the node. */
    private static final List<String> KEYS = List.of("id", "nodeid", "siteid", "node", "site", "sitename", "label");

    private static final Set<String> NUMBERS = Set.of("slots", "latitude", "longitude");

    private static final Set<String> FREE_SLOTS = Set.of(
            "slots", "slot", "free", "available", "task", "worker", "num", "number", "of", "n", "no", "count", "total");

    private SitesTable() {}

    public static NetworkBuilder read(InputFile source, NetworkBuilder builder) {
        Mappings mappings = builder.mappings();
        Sheet sheet = Sheet.find(
                        source,
                        Grid.cuts(source.bytes(), 0, ""),
                        (row, below) -> keyColumn(row, mappings) >= 0
                                && row.stream().filter(cell -> !cell.isEmpty()).count() > 1)
                .orElseThrow(() ->
                        new BadInputException("no header with a column id, node or site, and at least one other"));
        List<String> header = sheet.header();
        String key = header.get(keyColumn(header, mappings));
        String slots = slotsColumn(header, mappings);
        String egress = header.stream()
                .filter(name -> isEgressPrice(mappings.meaning(name)))
                .findFirst()
                .orElse(null);
        Numerals numerals = sheet.numerals(column -> header.get(column).equals(egress)
                || header.get(column).equals(slots)
                || NodeDraft.isSlotPrice(mappings.meaning(header.get(column)))
                || NUMBERS.contains(NodeDraft.meaning(mappings.meaning(header.get(column)))));
        Map<String, Value> egressPrices = new HashMap<>();
        // Null for a label that several nodes share.
        Map<String, NodeDraft> byName = new HashMap<>();
        for (NodeDraft draft : builder.nodes().values()) {
            String label = Node.composed(draft.node().label());
            byName.put(label, byName.containsKey(label) ? null : draft);
        }
        builder.nodes().forEach((id, draft) -> byName.put(Node.composed(id), draft));
        Set<NodeDraft> described = new HashSet<>();
        sheet.forEachRow(row -> {
            Map<String, String> cells = sheet.named(row);
            String name = Node.composed(cells.remove(key));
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
            if (slots != null) {
                cells.put("slots", cells.remove(slots));
            }
            if (egress != null) {
                egressPrices.put(
                        draft.node().id(), builder.linkAttributes().price(egress, cells.remove(egress), numerals));
            }
            cells.forEach((column, text) -> requireLabel(column, text, slots != null, source, mappings));
            builder.describe(draft, cells, numerals);
            if (draft.offEarth() != null) {
                throw new BadInputException(draft.offEarth());
            }
        });
        if (egress != null) {
            source.note(egress + " is read as the price of each link that leaves the node and has none of its own");
            builder.priceLeaving(egressPrices);
        }
        return builder;
    }

    /** Null if there is none. */
    private static String slotsColumn(List<String> header, Mappings mappings) {
        List<String> columns = new ArrayList<>(header);
        columns.removeIf(name -> !NodeDraft.meaning(mappings.meaning(name)).equals("slots"));
        if (columns.stream().anyMatch(mappings::has)) {
            columns.removeIf(name -> !mappings.has(name));
        } else if (columns.isEmpty()) {
            header.stream()
                    .filter(name -> !mappings.has(name) && Heading.key(name).contains("slot"))
                    .filter(name -> FREE_SLOTS.containsAll(Heading.words(name)))
                    .forEach(columns::add);
        }
        if (columns.size() > 1) {
            throw new BadInputException(String.join(" and ", columns) + " both look like the free slots; choose with "
                    + Mappings.option(columns.get(0), "slots"));
        }
        return columns.isEmpty() ? null : columns.get(0);
    }

    /** A bare price may be of anything, but one for each GB is of the data that leaves. */
    private static boolean isEgressPrice(String name) {
        return Heading.of(name)
                .filter(heading -> heading.field == Field.COST && heading.worth != null && heading.hasKnownUnit())
                .isPresent();
    }

    /** A number that would only be a label, though it looks like slots or a price, would leave the plan wrong. */
    private static void requireLabel(
            String column, String text, boolean hasSlots, InputFile source, Mappings mappings) {
        if (mappings.has(column) || NodeDraft.isMeaning(column) || !Numerals.isAmount(text)) {
            return;
        }
        String leaveOut = ", or leave it out with " + Mappings.option(column, Mappings.IGNORE);
        if (NodeDraft.looksLikePrice(column)) {
            throw new BadInputException(column + " looks like a price; if it is for data that leaves the node, add "
                    + Mappings.option(column, Field.key(Criterion.COST)) + leaveOut);
        } else if (NodeDraft.looksLikeSlots(column) && !hasSlots) {
            throw new BadInputException(
                    column + " looks like the free slots; read it with " + Mappings.option(column, "slots") + leaveOut);
        }
    }

    private static int keyColumn(List<String> header, Mappings mappings) {
        List<String> meanings =
                header.stream().map(mappings::meaning).map(NodeDraft::meaning).collect(Collectors.toList());
        return KEYS.stream()
                .mapToInt(meanings::indexOf)
                .filter(column -> column >= 0)
                .findFirst()
                .orElse(-1);
    }
}
