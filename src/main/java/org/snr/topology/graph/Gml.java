package org.snr.topology.graph;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snr.input.InputFile;
import org.snr.input.InputLimit;
import org.snr.network.BadInputException;
import org.snr.topology.draft.LinkDraft;
import org.snr.topology.draft.NetworkBuilder;
import org.snr.topology.draft.NodeDraft;
import org.snr.topology.field.Numerals;

/** Reads GML: keys, each followed by a number, a quoted string or a list in brackets. */
public final class Gml {
    private static final Pattern TOKEN = Pattern.compile("#.*+|\"[^\"]*+\"?|[\\[\\]]|[^\\s\\[\\]\"\ufeff]++");
    private static final Pattern KEY = Pattern.compile("[A-Za-z_][\\w.-]*");
    private static final Pattern ENTITY =
            Pattern.compile("&(?:#(\\d{1,7})|#x(\\p{XDigit}{1,6})|(amp|quot|lt|gt|apos));");
    private static final Map<String, Character> NAMED =
            Map.of("amp", '&', "quot", '"', "lt", '<', "gt", '>', "apos", '\'');
    private static final Set<String> NO_VALUES = Set.of("", "]", "\"");
    private static final int CREATOR_WITHIN = 100;

    private final InputFile source;
    private final NetworkBuilder builder;
    private final String text;
    private final Matcher tokens;
    private final boolean fromYed;
    /** Those that have been checked lately. */
    private final Set<String> keys = new HashSet<>();

    private int line = 1;
    private int counted;
    private boolean hasGraph;

    private Gml(InputFile source, NetworkBuilder builder) {
        this.source = source;
        this.builder = builder;
        text = new String(source.bytes(), StandardCharsets.UTF_8);
        tokens = TOKEN.matcher(text);
        fromYed = text.lastIndexOf("\"yFiles\"", CREATOR_WITHIN) >= 0;
    }

    public static void read(InputFile source, NetworkBuilder builder) {
        new Gml(source, builder).readFile();
    }

    private void readFile() {
        list(0, key -> {
            if (key.equals("graph")) {
                readGraph();
            } else {
                skip(1);
            }
        });
    }

    private void readGraph() {
        if (hasGraph) {
            throw new BadInputException("only one graph can be read");
        }
        hasGraph = true;
        Map<String, String> graph = list(1, key -> {
            int start = line;
            Map<String, String> drawing = new HashMap<>();
            Map<String, String> attributes = list(2, inner -> {
                Map<String, String> values = skip(3);
                drawing.putAll(inner.equals("graphics") ? values : Map.of());
            });
            source.at(start);
            if (key.equals("node") && !attributes.containsKey("isGroup")) {
                builder.node(attributes.get("id"), attributes);
            } else if (key.equals("edge")) {
                LinkDraft link =
                        builder.link(attributes.get("source"), attributes.get("target"), attributes, Numerals.POINT);
                String arrow = drawing.getOrDefault("arrow", "");
                // yEd leaves out an arrowhead that is not there.
                if (!arrow.isEmpty() || fromYed && !drawing.isEmpty()) {
                    link.drawnWith(
                            arrow.matches("first|both")
                                    || !drawing.getOrDefault("sourceArrow", "none")
                                            .equals("none"),
                            arrow.matches("last|both")
                                    || !drawing.getOrDefault("targetArrow", "none")
                                            .equals("none"));
                }
            }
        });
        boolean directed = NodeDraft.flag("directed", graph.getOrDefault("directed", "0"));
        builder.directed(directed);
        builder.describe(graph);
        builder.sortLinks();
    }

    /** Reads a list, passing over the lists inside it, such as a drawing's. */
    private Map<String, String> skip(int depth) {
        return list(depth, key -> skip(depth + 1));
    }

    /** Returns a list's plain values. Each list inside it is left to {@code inner} to read. */
    private Map<String, String> list(int depth, Consumer<String> inner) {
        InputLimit.NESTING.check(depth);
        Map<String, String> values = new LinkedHashMap<>();
        for (String key = next(); !key.equals(depth == 0 ? "" : "]"); key = next()) {
            if (!isKey(key)) {
                throw new BadInputException(
                        key.isEmpty() ? "the file ends before its last ]" : "expected a key, not " + key);
            }
            String value = next();
            if (NO_VALUES.contains(value) || value.startsWith("\"") && !value.endsWith("\"")) {
                throw new BadInputException(key + " has no value, or no closing quote");
            } else if (value.equals("[")) {
                inner.accept(key);
            } else {
                values.put(key, value.startsWith("\"") ? unescape(value.substring(1, value.length() - 1)) : value);
                InputLimit.ATTRIBUTES.check(values.size());
            }
        }
        return values;
    }

    private boolean isKey(String token) {
        if (keys.size() > InputLimit.ATTRIBUTES.most) {
            keys.clear();
        }
        return keys.contains(token) || KEY.matcher(token).matches() && keys.add(token);
    }

    /** The next token that is no comment; empty at the end. */
    private String next() {
        while (tokens.find()) {
            for (; counted < tokens.start(); counted++) {
                line += text.charAt(counted) == '\n' ? 1 : 0;
            }
            source.at(line);
            if (text.charAt(counted) != '#') {
                return InputFile.legible(tokens.group());
            }
        }
        return "";
    }

    static String unescape(String quoted) {
        if (quoted.indexOf('&') < 0) {
            return quoted.strip();
        }
        return ENTITY.matcher(quoted.strip()).replaceAll(entity -> {
            int code = entity.group(3) != null
                    ? NAMED.get(entity.group(3))
                    : entity.group(1) != null
                            ? Integer.parseInt(entity.group(1))
                            : Integer.parseInt(entity.group(2), 16);
            return Matcher.quoteReplacement(
                    Character.isValidCodePoint(code) ? Character.toString(code) : entity.group());
        });
    }
}
