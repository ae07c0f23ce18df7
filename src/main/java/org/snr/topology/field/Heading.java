package org.snr.topology.field;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The name of a link's column or attribute, such as {@code Latency (ms)}: its field, and the unit of its cells. */
public final class Heading {
    private static final Pattern ROUND_TRIP =
            Pattern.compile("rtt|round.?trip|(?<![a-z])pings?(?![a-z])", Pattern.CASE_INSENSITIVE);
    private static final Pattern ONE_WAY = Pattern.compile("one.?way", Pattern.CASE_INSENSITIVE);
    private static final Pattern TIME_WORDS =
            Pattern.compile(ROUND_TRIP + "|" + ONE_WAY + "|delay|latency|time", Pattern.CASE_INSENSITIVE);
    private static final Pattern AVERAGE =
            Pattern.compile("avg|average|mean|median|^link(?=..)", Pattern.CASE_INSENSITIVE);
    /** Words that leave an amount what it is, as in propagation_delay_ms. Others, such as queue or max, may not. */
    private static final Set<String> QUALIFIERS = Set.of(
            "propagation",
            "prop",
            "installed",
            "available",
            "total",
            "net",
            "network",
            "measured",
            "typical",
            "path",
            "edge",
            "link",
            "icmp",
            "tcp",
            "udp",
            "p50",
            "fiber",
            "fibre",
            "cable",
            "egress",
            "transfer",
            "data",
            "value");
    /** Words that say what kind of thing a link's end is, as in region_from. */
    private static final Set<String> KINDS_OF_NODE = Set.of(
            "region",
            "node",
            "site",
            "host",
            "hostname",
            "city",
            "zone",
            "az",
            "dc",
            "datacenter",
            "location",
            "server",
            "ip",
            "address",
            "id",
            "name");

    private static final Set<String> PLAIN_ENDINGS = Set.of("id", "node", "site", "name", "region", "city");

    public final Field field;
    /** Null where the heading names no unit, and NaN for one that is not known. */
    public final Double worth;
    /** Whether a word had to be passed over, in which case a plainer heading of the same field wins. */
    public final boolean qualified;

    private Heading(Field field, Double worth, boolean qualified) {
        this.field = field;
        this.worth = worth;
        this.qualified = qualified;
    }

    /** Empty for a name that means nothing here. */
    public static Optional<Heading> of(String text) {
        if (Numerals.POINT.isPlain(text)) {
            return Optional.empty();
        }
        // The Topology Zoo gives bit/s in the first. The second is for display, in a unit that varies.
        if (text.equals("LinkSpeedRaw")) {
            return Optional.of(new Heading(Field.BANDWIDTH, 1e-6, false));
        } else if (text.equals("LinkSpeed")) {
            return Optional.empty();
        }
        Heading plain = named(text, false);
        if (plain != null && plain.hasKnownUnit()) {
            return Optional.of(plain);
        }
        Heading amount = namedWithout(QUALIFIERS, text);
        if (amount != null && amount.field.criterion != null) {
            return Optional.of(amount);
        }
        Heading end = plain != null ? plain : namedWithout(KINDS_OF_NODE, text);
        return Optional.ofNullable(end).filter(found -> found == plain || found.field.isEnd());
    }

    private static Heading namedWithout(Set<String> words, String text) {
        String shorter = without(words, text);
        return shorter.length() == text.length() ? null : named(shorter, true);
    }

    private static Heading named(String text, boolean qualified) {
        String plain = key(text).equals("linkid") ? text : AVERAGE.matcher(text).replaceAll("");
        String letters = key(plain);
        for (Field field : Field.values()) {
            for (String name : field.names) {
                String rest = letters.startsWith(name) ? after(name, plain) : null;
                Heading heading = rest == null ? null : named(text, field, rest, qualified);
                if (heading != null) {
                    return heading;
                }
            }
        }
        return null;
    }

    private static Heading named(String text, Field field, String rest, boolean qualified) {
        if (field.criterion == null) {
            boolean fits = key(rest).isEmpty() || field.isEnd() && PLAIN_ENDINGS.contains(key(rest));
            return fits ? new Heading(field, null, qualified) : null;
        }
        String unit = rest;
        if (field.units == Units.TIME) {
            unit = TIME_WORDS.matcher(rest).replaceAll("");
        }
        unit = Units.spelling(unit);
        // What follows the name is a unit if it is in brackets; otherwise it may be another word, as in cost_centre.
        if (!unit.isEmpty() && !field.units.containsKey(unit) && !rest.matches("\\h*[(\\[].*")) {
            return null;
        }
        return new Heading(
                field == Field.DELAY && saysRoundTrip(text) ? Field.ROUND_TRIP : field,
                unit.isEmpty() ? null : field.units.getOrDefault(unit, Double.NaN),
                qualified);
    }

    public boolean hasKnownUnit() {
        return worth == null || !worth.isNaN();
    }

    public static boolean saysRoundTrip(String text) {
        return ROUND_TRIP.matcher(text).find();
    }

    static boolean saysOneWay(String text) {
        return ONE_WAY.matcher(text).find();
    }

    /** A name in lower case, without spaces or punctuation. */
    public static String key(String text) {
        char[] letters = text.toLowerCase(Locale.ROOT).toCharArray();
        int length = 0;
        for (char letter : letters) {
            if (letter >= 'a' && letter <= 'z' || Character.isLetterOrDigit(letter)) {
                letters[length++] = letter;
            }
        }
        return new String(letters, 0, length);
    }

    /** A name's words in lower case, however they are joined: maxRtt_ms has max, rtt and ms. */
    public static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        for (String piece : pieces(text)) {
            if (Character.isLetterOrDigit(piece.charAt(0))) {
                words.add(key(piece));
            }
        }
        return words;
    }

    /** The text without some of its words, which are given in lower case. */
    public static String without(Set<String> words, String text) {
        StringBuilder rest = new StringBuilder();
        for (String piece : pieces(text)) {
            rest.append(words.contains(key(piece)) ? "" : piece);
        }
        return rest.toString();
    }

    /** The words, and the marks between them. */
    private static List<String> pieces(String text) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        for (int i = 1; i <= text.length(); i++) {
            if (i == text.length()
                    || !Character.isLetterOrDigit(text.charAt(i))
                    || !Character.isLetterOrDigit(text.charAt(i - 1))
                    || Character.isUpperCase(text.charAt(i)) && Character.isLowerCase(text.charAt(i - 1))) {
                pieces.add(text.substring(start, i));
                start = i;
            }
        }
        return pieces;
    }

    /** What follows the name in the text, whatever its case and punctuation; null if it starts otherwise. */
    private static String after(String name, String text) {
        int matched = 0;
        int at = 0;
        for (; at < text.length() && matched < name.length(); at++) {
            char letter = Character.toLowerCase(text.charAt(at));
            if (Character.isLetterOrDigit(letter) && letter != name.charAt(matched++)) {
                return null;
            }
        }
        return matched == name.length() ? text.substring(at) : null;
    }
}
