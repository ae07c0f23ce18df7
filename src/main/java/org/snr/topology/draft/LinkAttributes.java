package org.snr.topology.draft;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import org.snr.input.InputFile;
import org.snr.input.InputLimit;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.topology.field.Field;
import org.snr.topology.field.Heading;
import org.snr.topology.field.Latency;
import org.snr.topology.field.Numerals;
import org.snr.topology.field.Units;

/** Turns the attributes of a file's links into values, and sees that none that matters is dropped in silence. */
public final class LinkAttributes {
    private static final Set<String> UNIT_WORDS = Set.of("unit", "units", "uom", "currency");

    private final InputFile source;
    private final Mappings mappings;
    private final Latency latency;
    private final Map<String, Attribute> attributes = new LinkedHashMap<>();

    /** @param latency null unless the user said which kind the delays are */
    public LinkAttributes(InputFile source, Mappings mappings, Latency latency) {
        this.source = source;
        this.mappings = mappings;
        this.latency = latency;
    }

    /** One name, and what the file has shown of it so far. */
    final class Attribute {
        final String name;
        private final String meaning;
        /** Null for an attribute that means nothing, or names a unit. */
        private final Heading heading;
        /** Of attributes that give the same thing, the one of lowest rank counts. */
        private final int rank;
        /** For an attribute that names a unit, the name of what it is the unit of: empty for whatever it fits. */
        private final String unitOf;

        /** Null for one that is ignored, or names a unit. */
        private final UnreadAttribute unread;

        private boolean used;
        private boolean hasNumbers;
        private boolean lacksUnit;
        /** What it looked like on a link that has no such value, and on which line. */
        private Field missed;

        private int missedAt;

        private Attribute(String name) {
            this.name = name;
            meaning = mappings.meaning(name);
            Heading found = Heading.of(meaning).orElse(null);
            List<String> words = found != null && found.hasKnownUnit() ? List.of() : Heading.words(meaning);
            // In unit_price the word is no unit.
            boolean isUnit = !words.isEmpty() && UNIT_WORDS.contains(words.get(words.size() - 1));
            unitOf = !isUnit ? null : words.contains("currency") ? "cost" : Heading.without(UNIT_WORDS, name);
            heading = isUnit ? null : found;
            rank = mappings.has(name) ? 0 : heading != null && !heading.qualified ? 1 : 2;
            unread = meaning.equals(Mappings.IGNORE) || isUnit ? null : new UnreadAttribute(name);
        }

        private boolean isUnitOf(Attribute amount) {
            String key = Heading.key(unitOf);
            return key.equals(Heading.key(amount.name))
                    || key.equals("time") && amount.heading.field.units == Units.TIME
                    || Heading.of(unitOf)
                            .filter(of -> of.field.units == amount.heading.field.units)
                            .isPresent();
        }
    }

    private Attribute attribute(String name) {
        Attribute attribute = attributes.get(name);
        if (attribute == null) {
            attribute = new Attribute(name);
            attributes.put(name, attribute);
            InputLimit.ATTRIBUTES.check(attributes.size());
        }
        return attribute;
    }

    /** Null for a name that means nothing. */
    public Field field(String name) {
        return Heading.of(mappings.meaning(name)).map(heading -> heading.field).orElse(null);
    }

    /** The name among these that gives the field; null if none does. */
    public String nameOf(Field field, Collection<String> names) {
        Attribute best = null;
        for (String name : names) {
            Attribute attribute = attribute(name);
            if (attribute.heading != null && attribute.heading.field == field) {
                best = better(best, attribute);
            }
        }
        if (best != null) {
            best.used = true;
        }
        return best == null ? null : best.name;
    }

    private static Attribute better(Attribute one, Attribute other) {
        if (one == null || one.rank != other.rank) {
            return one == null || other.rank < one.rank ? other : one;
        } else if (one.heading.field == other.heading.field) {
            throw new BadInputException(one.name + " and " + other.name + " mean the same; keep one of them, or add "
                    + Mappings.option(other.name, Mappings.IGNORE));
        }
        return one.heading.field.compareTo(other.heading.field) < 0 ? one : other;
    }

    public void read(LinkDraft link, Map<String, String> texts, Numerals numerals) {
        Map<Criterion, Attribute> amounts = new EnumMap<>(Criterion.class);
        Map<Attribute, String> units = new LinkedHashMap<>();
        List<Attribute> others = new ArrayList<>();
        for (Map.Entry<String, String> entry : texts.entrySet()) {
            String name = entry.getKey();
            String text = entry.getValue();
            Attribute attribute = attribute(name);
            Field field = attribute.heading == null ? null : attribute.heading.field;
            if (text.isEmpty() || Numerals.isBlank(text) && field != Field.DIRECTED) {
                continue;
            } else if (attribute.unitOf != null) {
                units.put(attribute, text);
            } else if (field != null && field.criterion != null) {
                attribute.hasNumbers = true;
                amounts.merge(field.criterion, attribute, LinkAttributes::preferred);
            } else if (!describe(link, field, name, text)) {
                others.add(attribute);
            } else {
                attribute.used = true;
            }
        }
        for (Attribute amount : amounts.values()) {
            take(link, amount, texts.get(amount.name), units, numerals);
        }
        for (Attribute other : others) {
            passOver(link, other, texts.get(other.name));
        }
    }

    /** The price in a cell that describes no one link; null for a blank. */
    public Value price(String name, String cell, Numerals numerals) {
        LinkDraft priced = new LinkDraft("", "", 0);
        if (!Numerals.isBlank(cell)) {
            take(priced, new Attribute(name), cell, Map.of(), numerals);
        }
        return priced.values.get(Criterion.COST);
    }

    /** Any stated delay is truer than a length, however plainly the length is named. */
    private static Attribute preferred(Attribute one, Attribute other) {
        boolean isLength = one.heading.field == Field.LENGTH;
        if (isLength != (other.heading.field == Field.LENGTH) && one.rank > 0 && other.rank > 0) {
            return isLength ? other : one;
        }
        return better(one, other);
    }

    /** Takes an attribute that is no amount; false if it means nothing. */
    private static boolean describe(LinkDraft link, Field field, String name, String text) {
        if (field == Field.DIRECTED) {
            link.directed = NodeDraft.flag("directed", text);
        } else if (field == Field.PARALLEL) {
            link.parallel = text;
        } else if (field == Field.MEASURED_AT) {
            link.measuredAt = text;
        } else if (name.equalsIgnoreCase("type") && text.matches("(?i)(un)?directed")) {
            // Gephi's column.
            link.directed = text.equalsIgnoreCase("directed");
        } else {
            return field != null;
        }
        return true;
    }

    /** A unit in the cell wins over one in another attribute, and that over the heading's. */
    private void take(LinkDraft link, Attribute amount, String cell, Map<Attribute, String> units, Numerals numerals) {
        Field field = amount.heading.field;
        Matcher parts = numerals.isPlain(cell) ? null : Numerals.split(amount.name, cell);
        double number = parts == null ? Double.parseDouble(cell) : numerals.parse(amount.name, parts);
        if (number < 0) {
            throw new BadInputException(field.criterion + " " + cell + " is negative");
        }
        String written = parts == null ? "" : parts.group("currency") + parts.group("unit");
        Double worth = worth(field, written, amount.name + " " + cell);
        worth = worth != null ? worth : statedWorth(amount, units);
        worth = worth != null ? worth : amount.heading.worth;
        if (worth != null && worth.isNaN()) {
            throw unknownUnit(field, amount.name);
        }
        amount.used = true;
        link.values.put(field.criterion, Value.of(worth == null ? number : scaled(number, worth), Origin.FILE));
        link.delayField = field.criterion == Criterion.DELAY ? field : link.delayField;
        if (worth == null) {
            link.lacksUnit(amount);
        }
    }

    /** What a unit is worth in the field's usual one; null for no unit. */
    private static Double worth(Field field, String written, String where) {
        String unit = written.isEmpty() ? "" : Units.spelling(written);
        if (!unit.isEmpty() && !field.units.containsKey(unit) || field != Field.COST && written.contains("$")) {
            throw unknownUnit(field, where);
        }
        return field.units.get(unit);
    }

    private static BadInputException unknownUnit(Field field, String where) {
        return new BadInputException(
                "unknown unit in " + where + "; use " + field.criterion.unit() + " or a multiple of it");
    }

    /** The worth of the unit that another attribute gives to this one; null if none does. */
    private static Double statedWorth(Attribute amount, Map<Attribute, String> units) {
        Double worth = null;
        for (Map.Entry<Attribute, String> entry : units.entrySet()) {
            Attribute unit = entry.getKey();
            // A bare "unit" is for the amounts that have none, unless it is plainly of another kind.
            boolean applies = Heading.key(unit.unitOf).isEmpty()
                    ? amount.heading.worth == null && !Units.isOtherThan(amount.heading.field.units, entry.getValue())
                    : !amount.name.equals("LinkSpeedRaw") && unit.isUnitOf(amount);
            if (applies && worth == null) {
                worth = worth(amount.heading.field, entry.getValue(), unit.name + " " + entry.getValue());
                if (worth != null && amount.heading.worth != null && !worth.equals(amount.heading.worth)) {
                    throw new BadInputException(unit.name + " " + entry.getValue() + " contradicts " + amount.meaning
                            + "; if that is right, add " + Mappings.option(unit.name, Mappings.IGNORE));
                }
            }
        }
        return worth;
    }

    /** In decimal, so that 0.0132 s is the very same number as 13.2 ms. */
    private static double scaled(double number, double worth) {
        return worth == 1
                ? number
                : BigDecimal.valueOf(number).multiply(BigDecimal.valueOf(worth)).doubleValue();
    }

    private void passOver(LinkDraft link, Attribute other, String text) {
        if (other.unread == null || other.missed != null) {
            return;
        }
        other.hasNumbers = other.hasNumbers || Numerals.isAmount(text);
        Field field = other.unread.resembles(text);
        if (field != null
                && (!link.values.containsKey(field.criterion)
                        || field == Field.DELAY && link.delayField == Field.LENGTH)) {
            other.missed = field;
            other.missedAt = link.line;
        }
    }

    /**
     * Brings each value to its usual unit and each delay to one way, and accounts for the attributes that gave none.
     *
     * @param graph what the file says of the graph as a whole, which may come after the links and name their units
     * @param columns whether every attribute is a table's column, which deserves a note even if it holds text
     */
    void finish(List<LinkDraft> links, Map<String, String> graph, boolean columns) {
        Map<Attribute, String> units = new LinkedHashMap<>();
        graph.forEach((name, text) -> {
            Attribute unit = name.toLowerCase(Locale.ROOT).contains("unit") ? new Attribute(name) : null;
            if (unit != null && unit.unitOf != null) {
                units.put(unit, text);
            }
        });
        boolean statesDelay = false;
        for (LinkDraft link : links) {
            for (Attribute amount : link.withoutUnit) {
                Double worth = statedWorth(amount, units);
                amount.lacksUnit |= worth == null;
                link.values.computeIfPresent(
                        amount.heading.field.criterion,
                        (criterion, value) -> worth == null ? value : value.withAmount(scaled(value.amount(), worth)));
            }
            link.toOneWay(latency);
            statesDelay |= link.statesDelay();
        }
        requireNoneMissed(statesDelay, isFromZoo(graph));
        for (Attribute attribute : attributes.values()) {
            if (attribute.used) {
                explain(attribute);
            } else if (attribute.unread != null && attribute.unread.isWorthANote()) {
                noteUnused(attribute, statesDelay, columns);
            }
        }
        if (latency != null && !statesDelay && !links.isEmpty()) {
            throw new BadInputException("--latency says what kind the delays are, but no link states one;"
                    + " name their column or attribute with --map NAME=delay_ms");
        }
    }

    public static boolean isFromZoo(Map<String, String> graph) {
        return "Topology Zoo Toolset".equals(graph.get("Creator"));
    }

    private void requireNoneMissed(boolean statesDelay, boolean fromZoo) {
        List<Attribute> missed = new ArrayList<>();
        for (Attribute one : attributes.values()) {
            if (one.missed != null && !(statesDelay && one.missed == Field.DELAY && one.unread.isStatistic)) {
                // Of ping's min, avg and max, the one to suggest is avg.
                missed.add(one.unread.isMiddle() ? 0 : missed.size(), one);
            }
        }
        for (Attribute one : missed) {
            String advice = one.name + " looks like a " + (one.missed == Field.LENGTH ? "length" : one.missed.criterion)
                    + "; read it with " + one.unread.options(one.missed);
            // The Zoo's networks are benchmarks, and must be the same for everyone who reads them without options.
            if (fromZoo) {
                source.note(advice);
            } else {
                source.at(one.missedAt);
                throw new BadInputException(
                        advice + ", or leave it out with " + Mappings.option(one.name, Mappings.IGNORE));
            }
        }
    }

    private void noteUnused(Attribute attribute, boolean statesDelay, boolean columns) {
        // The Zoo's LinkSpeed repeats its LinkSpeedRaw.
        if (columns || attribute.hasNumbers && !attribute.name.equals("LinkSpeed")) {
            boolean mayBeDelay = attribute.hasNumbers && attribute.heading == null && !statesDelay;
            source.note("the " + (columns ? "column " : "attribute ") + attribute.name + " is not used"
                    + (mayBeDelay ? "; if it is the delay, add " + attribute.unread.options(Field.DELAY) : ""));
        }
    }

    private void explain(Attribute attribute) {
        Field field = attribute.heading == null ? null : attribute.heading.field;
        if (field == null || field.criterion == null) {
            return;
        }
        Latency said = field.criterion == Criterion.DELAY ? Latency.saidBy(attribute.meaning) : null;
        if (said != null && latency != null && said != latency) {
            throw new BadInputException(
                    "--latency " + latency + " contradicts " + attribute.meaning + ", which says " + said);
        }
        boolean guessesWay = field == Field.DELAY
                && said == null
                && latency == null
                && !attribute.meaning.equals(Field.key(Criterion.DELAY));
        // TopoHub defines dist.
        boolean guessesUnit = attribute.lacksUnit && !attribute.name.equals("dist");
        if (guessesWay) {
            source.note(attribute.name + " is read as one-way delay" + (guessesUnit ? " in ms" : "")
                    + "; if it holds round trips, add --latency rtt");
        } else if (guessesUnit || attribute.rank == 2) {
            Field read = field == Field.DELAY && latency == Latency.RTT ? Field.ROUND_TRIP : field;
            source.note(attribute.name + " is read as " + (guessesUnit ? read.usualUnit : field.criterion));
        }
    }
}
