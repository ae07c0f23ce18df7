package org.snr.topology.draft;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.snr.network.Criterion;
import org.snr.topology.field.Field;
import org.snr.topology.field.Heading;
import org.snr.topology.field.Numerals;

/** A link's attribute that has no meaning here. It may still look like a delay, a bandwidth or a price. */
final class UnreadAttribute {
    /** These name a link, or describe it in words. The Topology Zoo repeats a link's speed in some of them. */
    private static final Set<String> DESCRIPTIONS =
            Set.of("id", "key", "label", "type", "linklabel", "linknote", "linktype", "linkstatus");
    /** What {@code snr measure} writes for people to read. */
    private static final Set<String> REMARKS = Set.of("rttspreadms", "bandwidthspreadmbps", "samples", "method");

    private static final Set<String> OTHER_QUANTITIES = Set.of(
            "jitter",
            "std",
            "stddev",
            "stdev",
            "sd",
            "mdev",
            "dev",
            "deviation",
            "var",
            "variance",
            "spread",
            "loss",
            "lost",
            "timestamp",
            "timeout",
            "count",
            "samples",
            "id",
            "packets",
            "ttl",
            "hops");
    private static final Set<String> MIDDLES = Set.of("avg", "average", "mean", "median", "p50");
    private static final Set<String> EXTREMES = Set.of("min", "minimum", "max", "maximum", "p90", "p95", "p99");
    private static final Map<Field, List<String>> STEMS = Map.of(
            Field.DELAY, List.of("delay", "latenc", "latenz", "rtt", "roundtrip"),
            Field.LENGTH, List.of("distance", "length"),
            Field.BANDWIDTH, List.of("bandwi", "capacit", "throughput", "speed", "bitrate", "datarate"),
            Field.COST, List.of("cost", "price", "pricing", "tariff", "pergb", "usd"));
    private static final Map<Field, Set<String>> WORDS = Map.of(
            Field.DELAY,
                    Set.of(
                            "ping",
                            "pings",
                            "owd",
                            "lag",
                            "ms",
                            "msec",
                            "millis",
                            "milliseconds",
                            "usec",
                            "microseconds"),
            Field.LENGTH, Set.of("dist", "len", "km", "miles"),
            Field.BANDWIDTH, Set.of("bw", "cap", "rate", "bps", "kbps", "mbps", "gbps", "mbit", "gbit"),
            Field.COST, Set.of("fee", "charge", "egress", "eur"));

    final String name;
    /** Whether it is a statistic such as max, which is no loss where the links have a delay. */
    final boolean isStatistic;

    private final List<String> words;
    private final boolean isOtherQuantity;
    private final Field byName;

    UnreadAttribute(String name) {
        this.name = name;
        words = Heading.words(name);
        String key = Heading.key(name);
        isStatistic = isMiddle() || !Collections.disjoint(words, EXTREMES);
        isOtherQuantity =
                name.equals("LinkLabel") || name.equals("LinkNote") || !Collections.disjoint(words, OTHER_QUANTITIES);
        Field named = named(key);
        // Ping prints its round trips under bare statistics.
        byName = named == null && (key.equals("lat") || isStatistic && words.size() == 1) ? Field.DELAY : named;
    }

    private Field named(String key) {
        for (Field field : List.of(Field.DELAY, Field.LENGTH, Field.BANDWIDTH, Field.COST)) {
            for (String stem : STEMS.get(field)) {
                if (key.contains(stem)) {
                    return field;
                }
            }
            if (!Collections.disjoint(words, WORDS.get(field))) {
                return field;
            }
        }
        return null;
    }

    boolean isMiddle() {
        return !Collections.disjoint(words, MIDDLES);
    }

    boolean isWorthANote() {
        return !DESCRIPTIONS.contains(Heading.key(name)) && !REMARKS.contains(Heading.key(name));
    }

    /** The field that it seems to give, going by its name or by the unit in its text; null for none. */
    Field resembles(String text) {
        if (isOtherQuantity || text.isEmpty()) {
            return null;
        }
        String unit = Numerals.isAmount(text) ? Numerals.unit(text) : null;
        if (byName != null) {
            return text.chars().anyMatch(Character::isDigit) ? byName : null;
        } else if (unit == null || unit.length() < 2) {
            return null;
        }
        return Stream.of(Field.DELAY, Field.LENGTH, Field.BANDWIDTH, Field.COST)
                .filter(field -> field.units.containsKey(unit))
                .findFirst()
                .orElse(null);
    }

    /** The options that would read it as the field. */
    String options(Field field) {
        String unit = words.stream()
                .filter(word -> word.length() > 1 && field.units.containsKey(word))
                .findFirst()
                .orElse(field == Field.DELAY ? "ms" : field == Field.LENGTH ? "km" : "mbps");
        if (field == Field.DELAY) {
            String roundTrip = Mappings.option(name, "rtt_" + unit);
            return Heading.saysRoundTrip(name)
                    ? roundTrip
                    : Mappings.option(name, "delay_" + unit) + ", or for round trips " + roundTrip;
        }
        String meaning = field == Field.COST ? Field.key(Criterion.COST) : field.names.get(0) + "_" + unit;
        return Mappings.option(name, name.equals("LinkSpeed") ? "bandwidth" : meaning);
    }
}
