package org.snr.topology.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.snr.input.InputFile;
import org.snr.input.InputLimit;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.SharedSwitches;
import org.snr.network.Value;
import org.snr.topology.draft.JsonAttributes;
import org.snr.topology.draft.LinkDraft;
import org.snr.topology.draft.NetworkBuilder;
import org.snr.topology.draft.Shape;
import org.snr.topology.field.Numerals;

/**
 * ONOS's network configuration, read as the application reads it: a switch with one site is that site's node, and
 * several sites hang off their switch by local links.
 */
public final class OnosConfiguration {
    private static final int DEVICE_DIGITS = 16;
    private static final Pattern LINK_KEY = Pattern.compile("((.+?)/\\d+)-((.+)/\\d+)");
    private static final Map<Criterion, String> OWN_FIELDS =
            Map.of(Criterion.DELAY, "delayMs", Criterion.BANDWIDTH, "bandwidthMbps", Criterion.COST, "costPerGb");
    /** ONOS defines these, and their units. Any other is read as in every format. */
    private static final Set<String> BASIC_FIELDS = Set.of(
            "latency",
            "delay",
            "bandwidth",
            "metric",
            "jitter",
            "loss",
            "availability",
            "flapping",
            "tier",
            "meteredUsage");

    private final JsonNode config;
    private final InputFile source;
    private final NetworkBuilder builder;
    private final Map<String, List<String>> sitesAt = new LinkedHashMap<>();

    private OnosConfiguration(JsonNode config, InputFile source, NetworkBuilder builder) {
        this.config = config;
        this.source = source;
        this.builder = builder;
    }

    static boolean isOne(JsonNode json) {
        return json.path("links").isObject() || json.path("devices").isContainerNode();
    }

    /** Adds an entry of the REST API's {@code /links}, whose annotations have the units of the configuration. */
    static void addRestLink(JsonNode link, ObjectNode links, InputFile source) {
        if (link.path("state").asText().equals("INACTIVE") || !link.path("dst").has("device")) {
            source.note("links that are inactive, or lead to a host, are left out");
            return;
        }
        ObjectNode basic = links.putObject(port(link.get("src")) + "-" + port(link.get("dst")))
                .putObject("basic");
        JsonAttributes.scalars(link.path("annotations")).forEach(basic::put);
        basic.put("bidirectional", false);
        InputLimit.checkLinks(links.size());
    }

    /** A port that has a name is written [eth0](3). */
    private static String port(JsonNode end) {
        return end.path("device").asText() + "/" + end.path("port").asText().replaceFirst(".*\\((\\d+)\\)$", "$1");
    }

    static void read(JsonNode config, InputFile source, NetworkBuilder builder) {
        source.at(0);
        new OnosConfiguration(config, source, builder).read();
    }

    private void read() {
        if (config.path("links").size() == 0) {
            throw new BadInputException("this ONOS file lists no links, which a controller discovers by itself;"
                    + " save its network with snr-network --json in its console");
        }
        builder.shape(Shape.EXACT);
        InputLimit.NODES.check(config.path("devices").size());
        Set<String> keys = new TreeSet<>();
        Set<String> devices = new TreeSet<>();
        config.path("devices").fieldNames().forEachRemaining(devices::add);
        config.path("links").fieldNames().forEachRemaining(key -> {
            Matcher ends = ends(key);
            devices.addAll(List.of(ends.group(2), ends.group(4)));
            keys.add(key);
            config.get("links").get(key).forEach(section -> keys.add(isBidirectional(section) ? reverse(ends) : key));
        });
        JsonNode sites = config.at("/apps/org.snr/sites");
        sites.fieldNames()
                .forEachRemaining(
                        name -> sitesAt.computeIfAbsent(deviceOf(name, sites.get(name)), device -> new ArrayList<>())
                                .add(name));
        devices.addAll(sitesAt.keySet());
        sites.fieldNames().forEachRemaining(name -> addSite(name, sites.get(name)));
        if (sites.size() == 0) {
            source.note("no sites are declared under apps/org.snr/sites, so every switch counts as one");
        }
        for (String device : devices) {
            if (nodeOf(device).equals(device)) {
                builder.node(device, Map.of("site", String.valueOf(sites.size() == 0)));
                shareLabels(device);
                addSwitchTo(device, device, true);
            }
        }
        keys.forEach(this::addLink);
        builder.directed(true);
        sitesAt.values().removeIf(names -> names.size() == 1);
        builder.shareSwitches(sitesAt);
    }

    private static Matcher ends(String key) {
        Matcher ends = LINK_KEY.matcher(key);
        if (!ends.matches()) {
            throw new BadInputException("the link " + key + " is not DEVICE/PORT-DEVICE/PORT");
        }
        return ends;
    }

    private static String reverse(Matcher ends) {
        return ends.group(3) + "-" + ends.group(1);
    }

    private static boolean isBidirectional(JsonNode section) {
        return section.path("bidirectional").asBoolean(true);
    }

    private static String deviceOf(String name, JsonNode site) {
        String location = site.path("location").asText();
        if (!location.matches(".+/\\d+")) {
            throw new BadInputException(
                    "site " + name + " needs a location, DEVICE/PORT: no controller is here to find its host");
        }
        return location.substring(0, location.lastIndexOf('/'));
    }

    private String nodeOf(String device) {
        return sitesAt.getOrDefault(device, List.of()).size() == 1
                ? sitesAt.get(device).get(0)
                : device;
    }

    private void addSite(String name, JsonNode site) {
        String device = deviceOf(name, site);
        builder.node(name, Map.of("site", "true", "slots", site.path("slots").asText(""), "labels", labels(site)));
        addSwitchTo(name, device, nodeOf(device).equals(name));
    }

    private static String labels(JsonNode section) {
        return section.hasNonNull("labels") ? Json.compact(section.get("labels")) : "";
    }

    private void shareLabels(String device) {
        List<Node> sites = sitesAt.getOrDefault(device, List.of()).stream()
                .map(name -> builder.mention(name).node())
                .collect(Collectors.toList());
        builder.mention(device).label(SharedSwitches.commonLabels(sites));
    }

    private void addSwitchTo(String node, String device, boolean takesName) {
        JsonNode sections = config.path("devices").path(device);
        Map<String, String> attributes = JsonAttributes.scalars(sections.path("basic"));
        attributes.keySet().retainAll(Set.of("latitude", "longitude", takesName ? "name" : ""));
        attributes.put("labels", labels(sections.path("snr")));
        builder.describe(builder.mention(node), attributes, Numerals.POINT);
    }

    private void addLink(String key) {
        Matcher ends = ends(key);
        if (!setting(ends, "basic", "allowed").asBoolean(true)) {
            source.note("links that are not allowed are left out");
            return;
        }
        Map<String, String> others =
                JsonAttributes.scalars(config.get("links").path(key).path("basic"));
        others.keySet()
                .removeIf(name ->
                        BASIC_FIELDS.contains(name) && !builder.mappings().has(name));
        LinkDraft link = builder.link(nodeOf(ends.group(2)), nodeOf(ends.group(4)), Map.of(), Numerals.POINT);
        link.id = key;
        config.get("links").path(key).path("snr").fieldNames().forEachRemaining(field -> {
            if (!OWN_FIELDS.containsValue(field) && !field.equals("bidirectional")) {
                throw new BadInputException(
                        "link " + key + ": " + field + " is none of " + new TreeSet<>(OWN_FIELDS.values()));
            }
        });
        take(link, Criterion.DELAY, basic(ends, "delay"), 1e-3, Origin.ONOS_LINK);
        take(link, Criterion.DELAY, basic(ends, "latency"), 1e6, Origin.ONOS_LINK);
        take(link, Criterion.BANDWIDTH, basic(ends, "bandwidth"), 1, Origin.ONOS_LINK);
        OWN_FIELDS.forEach(
                (criterion, field) -> take(link, criterion, setting(ends, "snr", field), 1, Origin.SNR_CONFIG));
        builder.linkAttributes().read(link, others, Numerals.POINT);
    }

    private JsonNode basic(Matcher ends, String field) {
        return builder.mappings().has(field) ? MissingNode.getInstance() : setting(ends, "basic", field);
    }

    /** The direction's own setting, or else the opposite direction's, if that stands for both. */
    private JsonNode setting(Matcher ends, String section, String field) {
        JsonNode own = config.get("links").path(ends.group()).path(section).path(field);
        JsonNode opposite = config.get("links").path(reverse(ends)).path(section);
        return own.isMissingNode() && isBidirectional(opposite) ? opposite.path(field) : own;
    }

    private static void take(LinkDraft link, Criterion criterion, JsonNode json, double perUnit, Origin origin) {
        double amount = json.asDouble(Double.NaN);
        // ONOS writes -1 for a value that is not set.
        if (json.isMissingNode() || json.isNull() || amount == -1 && origin == Origin.ONOS_LINK) {
            return;
        } else if (json.isBoolean() || !(amount >= 0)) {
            throw new BadInputException("link " + link.id + ": " + criterion + " " + json
                    + (amount < 0 ? " is negative" : " is not a number"));
        }
        link.values.put(criterion, Value.of(amount / perUnit, origin));
    }

    /** One switch for each node, numbered from 1, with its site's host on port 1 and its links from port 2. */
    public static ObjectNode write(Network network) {
        ObjectNode config = Json.object();
        for (Node node : network.nodes()) {
            ObjectNode device = config.with("devices").putObject(device(network, node.id()));
            ObjectNode basic = device.putObject("basic").put("name", node.label());
            node.coordinates()
                    .ifPresent(place -> basic.put("latitude", place.latitude()).put("longitude", place.longitude()));
            node.labels()
                    .forEach((key, text) -> device.with("snr").with("labels").put(key, text));
            if (node.isSite()) {
                int number = network.indexOf(node.id()) + 1;
                ObjectNode site =
                        config.with("apps").with("org.snr").with("sites").putObject(node.id());
                site.put("mac", String.format("00:00:00:00:%02x:%02x", number / 256, number % 256));
                site.put("ip", "10.0." + number / 256 + "." + number % 256)
                        .put("location", device(network, node.id()) + "/1");
                node.slots().ifPresent(slots -> site.put("slots", slots));
            }
        }
        // The nth link from a to b and the nth from b to a are one cable.
        Map<String, Integer> parallels = new HashMap<>();
        Map<String, String> ports = new HashMap<>();
        Map<String, Integer> lastPorts = new HashMap<>();
        for (Link link : network.links()) {
            String from = device(network, link.from());
            String to = device(network, link.to());
            int cable = parallels.merge(from + to, 1, Integer::sum);
            BinaryOperator<String> port = (near, far) -> ports.computeIfAbsent(
                    near + far + "#" + cable, unused -> near + "/" + (1 + lastPorts.merge(near, 1, Integer::sum)));
            ObjectNode own = config.with("links")
                    .putObject(port.apply(from, to) + "-" + port.apply(to, from))
                    .putObject("snr");
            for (Criterion criterion : Criterion.values()) {
                if (link.knows(criterion)) {
                    own.put(OWN_FIELDS.get(criterion), link.amount(criterion));
                }
            }
            own.put("bidirectional", false);
        }
        return config;
    }

    private static String device(Network network, String node) {
        String digits = Integer.toHexString(network.indexOf(node) + 1);
        return "of:" + "0".repeat(DEVICE_DIGITS - digits.length()) + digits;
    }
}
