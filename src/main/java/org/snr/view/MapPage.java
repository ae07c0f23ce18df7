package org.snr.view;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.snr.network.Network;
import org.snr.topology.json.NodeLinkJson;

/** The map as one HTML document that loads nothing else. The controller serves it, and {@code bin/snr} saves it. */
public final class MapPage {
    /** Each comes after those that it imports, so that without the imports they read as one module. */
    private static final List<String> MODULES = List.of(
            "text",
            "layout",
            "graph",
            "land",
            "badges",
            "labels",
            "camera",
            "map",
            "strategies",
            "plot",
            "details",
            "site",
            "form",
            "api",
            "dialogs",
            "screen",
            "saved",
            "live",
            "main");

    private static final String SCRIPT = MODULES.stream()
            .flatMap(name -> read("page/" + name + ".js").lines())
            .filter(line -> !line.startsWith("import "))
            .collect(Collectors.joining("\n"));
    private static final String D3 = "/*\n" + read("lib/LICENSE") + "*/\n" + read("lib/d3.min.js");
    private static final String STYLE = read("page/page.css");
    private static final String WORLD = outline(read("lib/world.js"));
    private static final String TEMPLATE = read("page/page.html");

    /** Only the page's own code runs, and it can reach only the server that it came from. */
    private static final String POLICY = "default-src 'none'; script-src " + hash(D3) + " " + hash(SCRIPT)
            + "; style-src " + hash(STYLE) + "; img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'";

    private MapPage() {}

    /** The page around the data that its script starts from. */
    public static String html(JsonNode data) {
        Map<String, String> parts = Map.of(
                "policy", POLICY,
                "style", STYLE,
                "world", WORLD,
                "d3", D3,
                "script", SCRIPT,
                // A label must not be able to end the element that holds it.
                "data", data.toString().replace("<", "\\u003c"));
        return Pattern.compile("\\{\\{(\\w+)}}")
                .matcher(TEMPLATE)
                .replaceAll(slot -> Matcher.quoteReplacement(parts.get(slot.group(1))));
    }

    /** The network without the origin and age of each value, which the page does not show. */
    public static JsonNode network(Network network) {
        JsonNode json = NodeLinkJson.write(network);
        json.get("links").forEach(link -> ((ObjectNode) link).remove(List.of("origins", "measured_at", "assumed")));
        return json;
    }

    /** The JSON inside the script that would hand it to ECharts. */
    private static String outline(String script) {
        return script.substring(script.indexOf("{\"type\":\"FeatureCollection\""), script.lastIndexOf(");}));"));
    }

    private static String hash(String code) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(code.getBytes(StandardCharsets.UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A browser hashes inline code after it has made every line end a line feed. */
    private static String read(String name) {
        try (InputStream in = Objects.requireNonNull(MapPage.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
