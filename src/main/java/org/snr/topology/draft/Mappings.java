package org.snr.topology.draft;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snr.network.BadInputException;
import org.snr.topology.field.Heading;

/** What the user says that columns and attributes mean: {@code --map weight=delay_ms} reads one as if so named. */
public final class Mappings {
    public static final String IGNORE = "ignore";

    private final Map<String, String> meanings = new LinkedHashMap<>();
    private final Map<String, String> unmet = new LinkedHashMap<>();

    /** Each is {@code NAME=MEANING}. */
    public Mappings(List<String> typed) {
        for (String mapping : typed) {
            int equals = mapping.lastIndexOf('=');
            String meaning = mapping.substring(equals + 1).strip();
            boolean known = meaning.equals(IGNORE)
                    || Heading.of(meaning).filter(Heading::hasKnownUnit).isPresent()
                    || NodeDraft.isMeaning(meaning);
            if (equals < 1 || !known) {
                throw new BadInputException(
                        "--map " + mapping + " should read NAME=MEANING, with a meaning such as"
                                + " delay_ms, rtt_us, distance_km, bandwidth_gbps, cost_per_gb, source, target, slots or ignore");
            }
            String name = mapping.substring(0, equals).strip();
            if (meanings.put(key(name), meaning) != null) {
                throw new BadInputException("--map names " + name + " twice");
            }
            unmet.put(key(name), name);
        }
    }

    private static String key(String name) {
        return Heading.key(name).isEmpty() ? name : Heading.key(name);
    }

    public boolean has(String name) {
        return !meanings.isEmpty() && meanings.containsKey(key(name));
    }

    /** The name as which this one is read, which is itself unless it is mapped. */
    public String meaning(String name) {
        if (!has(name)) {
            return name;
        }
        unmet.remove(key(name));
        return meanings.get(key(name));
    }

    /** A node's attributes under their meanings. Other mappings are for the links' attributes of the same name. */
    Map<String, String> ofNode(Map<String, String> attributes) {
        if (meanings.isEmpty()) {
            return attributes;
        }
        Map<String, String> mapped = new LinkedHashMap<>();
        attributes.forEach((name, text) -> {
            String meaning = meaning(name);
            if (has(name) && NodeDraft.isMeaning(meaning)) {
                mapped.put(meaning, text);
            } else if (!meaning.equals(IGNORE)) {
                mapped.putIfAbsent(name, text);
            }
        });
        return mapped;
    }

    /** A mapping that is misspelt would leave its column unread. */
    void requireAllMet() {
        if (!unmet.isEmpty()) {
            throw new BadInputException("--map names " + String.join(" and ", unmet.values())
                    + ", but no column or attribute is called that");
        }
    }

    /** The option to type for a name, quoted for a shell where it needs to be. */
    public static String option(String name, String meaning) {
        String mapping = name + "=" + meaning;
        return "--map " + (name.matches("[\\w.-]+") ? mapping : "'" + mapping.replace("'", "'\\''") + "'");
    }
}
