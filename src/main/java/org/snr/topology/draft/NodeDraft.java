package org.snr.topology.draft;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.network.Coordinates;
import org.snr.network.Node;
import org.snr.option.Decimals;
import org.snr.topology.field.Heading;
import org.snr.topology.field.Numerals;

/** A node as far as its files have described it. An attribute that means nothing else is a label. */
public final class NodeDraft {
    private static final Map<String, String> ALIASES = Map.of(
            "name",
            "label",
            "lat",
            "latitude",
            "lon",
            "longitude",
            "lng",
            "longitude",
            "long",
            "longitude",
            "slot",
            "slots",
            "freeslots",
            "slots",
            "taskslots",
            "slots",
            "issite",
            "site",
            "tags",
            "labels");
    private static final Set<String> YES = Set.of("true", "yes", "y", "1");
    private static final Set<String> NO = Set.of("false", "no", "n", "0");
    private static final Set<String> MEANINGS = Set.of(
            "id", "nodeid", "label", "site", "slots", "labels", "latitude", "longitude", "internal", "hyperedge");
    private static final Set<String> SLOT_WORDS =
            Set.of("slots", "slot", "cores", "cpu", "cpus", "vcpu", "vcpus", "capacity");
    private static final Set<String> PRICE_WORDS = Set.of("price", "prices", "cost", "costs", "usd", "fee", "egress");

    private Node node;
    /** What the user said, which wins over what the data implies. Null until then. */
    private Boolean site;
    /** Why its coordinates are no place on Earth, and where they stand; null if they are one. */
    private String offEarth;

    private int line;

    public NodeDraft(String id) {
        node = Node.site(id);
    }

    public static String meaning(String attribute) {
        String key = Heading.key(attribute);
        return ALIASES.getOrDefault(key, key);
    }

    /** Whether an attribute of this name says more than a label would. */
    public static boolean isMeaning(String attribute) {
        return MEANINGS.contains(meaning(attribute));
    }

    public static boolean isSlotPrice(String attribute) {
        return Heading.key(attribute).equals(Heading.key(Node.SLOT_PRICE));
    }

    public static boolean looksLikePrice(String attribute) {
        return !isSlotPrice(attribute) && !Collections.disjoint(Heading.words(attribute), PRICE_WORDS);
    }

    public static boolean looksLikeSlots(String attribute) {
        return !isSlotPrice(attribute) && !Collections.disjoint(Heading.words(attribute), SLOT_WORDS);
    }

    void describe(Map<String, String> attributes, Numerals numerals, int atLine) {
        Map<String, String> labels = new HashMap<>(node.labels());
        Map<String, Double> place = new HashMap<>();
        attributes.forEach((name, text) -> {
            String meaning = meaning(name);
            if (text.isEmpty() || meaning.equals("id") || meaning.equals("nodeid") || meaning.startsWith("geocode")) {
                return;
            }
            if (isSlotPrice(name)) {
                if (!Numerals.isBlank(text)) {
                    double price = numerals.parse(name, text);
                    labels.put(Node.SLOT_PRICE, Decimals.exact(Decimals.parse(name, Double.toString(price))));
                }
            } else if (!MEANINGS.contains(meaning)) {
                labels.put(name.toLowerCase(Locale.ROOT).replace(' ', '_'), text);
            } else if (meaning.equals("label")) {
                node = node.withLabel(text);
            } else if (meaning.equals("labels")) {
                addLabels(text, labels);
            } else if (meaning.equals("site")) {
                site = flag(name, text);
            } else if (meaning.equals("internal") || meaning.equals("hyperedge")) {
                node = node.withSite(node.isSite() && flag(name, text) == meaning.equals("internal"));
            } else if (!Numerals.isBlank(text)) {
                place.put(meaning, numerals.parse(name, text));
            }
        });
        node = node.withLabels(labels).withSite(node.isSite() && !"Seacable Waypoint".equals(attributes.get("type")));
        Double slots = place.remove("slots");
        if (slots != null && slots != slots.intValue()) {
            throw new BadInputException("node " + node + ": slots " + slots + " is not a whole number");
        } else if (slots != null) {
            node = node.withSlots(slots.intValue());
        }
        if (place.size() == 1) {
            throw new BadInputException("node " + node + " needs both a latitude and a longitude, or neither");
        } else if (place.size() == 2) {
            try {
                node = node.withCoordinates(new Coordinates(place.get("latitude"), place.get("longitude")));
                offEarth = null;
            } catch (BadInputException e) {
                offEarth = "node " + node + ": " + e.getMessage();
                line = atLine;
            }
        }
    }

    public String offEarth() {
        return offEarth;
    }

    int line() {
        return line;
    }

    void forgetCoordinates() {
        node = node.withCoordinates(null);
    }

    private static void addLabels(String text, Map<String, String> labels) {
        if (text.startsWith("{")) {
            try {
                labels.putAll(JsonAttributes.scalars(Json.parse(text)));
            } catch (BadInputException e) {
                throw new BadInputException("labels " + text + " is not a JSON object", e);
            }
            return;
        }
        for (String entry : text.split("[,;]")) {
            String[] halves = entry.split("=", 2);
            if (halves.length < 2 || halves[0].isBlank()) {
                throw new BadInputException("labels " + text + " should read like region=eu;tier=core");
            }
            labels.put(halves[0].strip(), halves[1].strip());
        }
    }

    public static boolean flag(String name, String text) {
        String word = text.toLowerCase(Locale.ROOT);
        boolean yes = YES.contains(word);
        if (!yes && !NO.contains(word)) {
            throw new BadInputException(name + " " + text + " is neither true nor false");
        }
        return yes;
    }

    public void label(Map<String, String> labels) {
        node = node.withLabels(labels);
    }

    public Node node() {
        return node;
    }

    /** The finished node. Where delays come from coordinates, nothing is known of a node without them. */
    Node finish(boolean needsCoordinates) {
        return node.withSite(
                site != null
                        ? site
                        : node.isSite()
                                && (!needsCoordinates || node.coordinates().isPresent()));
    }

    /** The attributes, other than its id, that describe a node whole. */
    public static Map<String, Object> attributes(Node node) {
        Map<String, Object> attributes = new LinkedHashMap<>();
        attributes.put("label", node.label());
        attributes.put("site", node.isSite());
        node.slots().ifPresent(slots -> attributes.put("slots", slots));
        node.coordinates().ifPresent(place -> {
            attributes.put("latitude", place.latitude());
            attributes.put("longitude", place.longitude());
        });
        ObjectNode awkward = Json.object();
        node.labels().forEach((key, text) -> {
            if (key.matches("(?!geocode)[a-z][a-z0-9_]*")
                    && !isMeaning(key)
                    && !looksLikePrice(key)
                    && !looksLikeSlots(key)
                    && !text.isEmpty()) {
                attributes.put(key, text);
            } else {
                awkward.put(key, text);
            }
        });
        if (awkward.size() > 0) {
            attributes.put("labels", Json.compact(awkward));
        }
        return attributes;
    }
}
