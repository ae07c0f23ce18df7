package org.snr.network;

import java.text.Normalizer;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;

/** A point of the network. Every node forwards; a site can also host a worker. */
public final class Node {
    /** The label that gives a site's price for one slot, in dollars an hour. */
    public static final String SLOT_PRICE = "price_per_slot_hour";

    private final String id;
    private final String label;
    private final boolean site;
    private final OptionalInt slots;
    private final Map<String, String> labels;
    private final Coordinates coordinates;

    private Node(
            String id, String label, boolean site, OptionalInt slots, Map<String, String> labels, Coordinates place) {
        this.id = Objects.requireNonNull(id);
        this.label = Objects.requireNonNull(label);
        this.site = site;
        this.slots = slots;
        this.labels = labels;
        this.coordinates = place;
    }

    public static Node site(String id) {
        return new Node(id, id, true, OptionalInt.empty(), Map.of(), null);
    }

    public static Node forwarder(String id) {
        return site(id).withSite(false);
    }

    /** A name in Unicode's composed form, in which two that look the same are equal. */
    public static String composed(String name) {
        for (int i = 0; i < name.length(); i++) {
            // Loading Unicode's tables takes time, and most names need none.
            if (name.charAt(i) > '~') {
                return Normalizer.normalize(name, Normalizer.Form.NFC);
            }
        }
        return name;
    }

    public Node withLabel(String text) {
        return new Node(id, text, site, slots, labels, coordinates);
    }

    public Node withSite(boolean canHost) {
        return new Node(id, label, canHost, slots, labels, coordinates);
    }

    public Node withSlots(int free) {
        if (free < 0) {
            throw new BadInputException("node " + id + ": slots " + free + " is negative");
        }
        return new Node(id, label, site, OptionalInt.of(free), labels, coordinates);
    }

    public Node withLabels(Map<String, String> values) {
        return new Node(id, label, site, slots, Collections.unmodifiableMap(new TreeMap<>(values)), coordinates);
    }

    /** @param place null for none */
    public Node withCoordinates(Coordinates place) {
        return new Node(id, label, site, slots, labels, place);
    }

    public String id() {
        return id;
    }

    /** The name for display; the id where there is no other. */
    public String label() {
        return label;
    }

    /** Whether a worker could run here. A site with no free slot can take none now. */
    public boolean isSite() {
        return site;
    }

    /** The free task slots, where they are known. */
    public OptionalInt slots() {
        return slots;
    }

    /** What constraints select on, such as {@code region=eu}. */
    public Map<String, String> labels() {
        return labels;
    }

    public Optional<Coordinates> coordinates() {
        return Optional.ofNullable(coordinates);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Node)) {
            return false;
        }
        Node node = (Node) other;
        return id.equals(node.id)
                && label.equals(node.label)
                && site == node.site
                && slots.equals(node.slots)
                && labels.equals(node.labels)
                && Objects.equals(coordinates, node.coordinates);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return id;
    }
}
