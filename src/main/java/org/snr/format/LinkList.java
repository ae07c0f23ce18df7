package org.snr.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;

/** Reads a table with one link a row. A row stands for both directions, unless its reverse is there too. */
final class LinkList {
    private LinkList() {}

    static boolean isHeader(List<String> row) {
        List<Field> fields = fields(row);
        return fields.contains(Field.SOURCE) && fields.contains(Field.TARGET);
    }

    /** Null for each column that means nothing. */
    private static List<Field> fields(List<String> header) {
        return header.stream()
                .map(text -> Heading.of(text).map(heading -> heading.field).orElse(null))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    static void read(Source source, Sheet sheet, NetworkBuilder builder) {
        List<String> header = sheet.header();
        List<Field> fields = fields(header);
        for (int i = 0; i < header.size(); i++) {
            int first = fields.indexOf(fields.get(i));
            if (fields.get(i) == null && !header.get(i).isEmpty()) {
                source.note("the column " + header.get(i) + " is not used");
            } else if (fields.get(i) != null && fields.get(i).criterion == null && first != i) {
                throw new BadInputException(
                        header.get(first) + " and " + header.get(i) + " mean the same; keep one of them");
            }
        }
        Numerals numerals = sheet.numerals(i -> fields.get(i) != null && fields.get(i).criterion != null);
        Map<String, Set<String>> targets = new HashMap<>();
        sheet.forEachRow(row -> {
            String from = row.get(fields.indexOf(Field.SOURCE));
            String to = row.get(fields.indexOf(Field.TARGET));
            builder.link(from, to, sheet.named(row), numerals);
            builder.mention(from);
            builder.mention(to);
            targets.computeIfAbsent(from, id -> new HashSet<>()).add(to);
        });
        builder.oneWayWhere(link -> lists(targets, link.to, link.from));
        Set<String> ids = builder.nodes().keySet();
        if (ids.stream().allMatch(a -> ids.stream()
                .allMatch(b -> a.equals(b) || lists(targets, a, b) || lists(targets, b, a)))) {
            builder.routeDirectly();
        }
        Map<String, String> spellings = new HashMap<>();
        for (String id : ids) {
            String other = spellings.put(id.toLowerCase(Locale.ROOT), id);
            if (other != null) {
                source.note(other + " and " + id + " are two nodes");
            }
        }
    }

    private static boolean lists(Map<String, Set<String>> targets, String from, String to) {
        return targets.getOrDefault(from, Set.of()).contains(to);
    }
}
