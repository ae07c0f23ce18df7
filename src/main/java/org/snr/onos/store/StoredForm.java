package org.snr.onos.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.onlab.packet.Ip4Address;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.HostId;
import org.snr.api.OptionsJson;
import org.snr.api.PlacementJson;
import org.snr.engine.graph.OperatorPlan;
import org.snr.engine.spec.Cluster;
import org.snr.json.Json;
import org.snr.json.JsonFields;
import org.snr.onos.Change;
import org.snr.onos.Drift;
import org.snr.onos.Endpoint;
import org.snr.onos.LinkIds;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.PlacementEvent;
import org.snr.onos.Plan;
import org.snr.onos.RefusedException;
import org.snr.onos.SitePair;

/** A {@link NamedPlacement} as JSON, whole. JSON rather than Kryo, so that it outlives the classes that wrote it. */
public final class StoredForm {
    static final int FORMAT = 2;

    private static final String[] FIELDS =
            "format name state reason generation revision priority told plan retiring hosts blocked border protection history drift"
                    .split(" ");

    /** Format 1 has no priority, no border and no revision. Unless an operator set another, its rules had this. */
    private static final int PRIORITY_OF_FORMAT_1 = 50_000;

    private StoredForm() {}

    public static ObjectNode write(NamedPlacement placement) {
        ObjectNode json = Json.object()
                .put("format", FORMAT)
                .put("name", placement.name())
                .put("state", placement.state().stored().name())
                .put("reason", placement.reason())
                .put("generation", placement.generation())
                .put("revision", placement.revision())
                .put("priority", placement.priority())
                .put("told", placement.told());
        json.set("plan", write(placement.plan()));
        placement.retiring().ifPresent(plan -> json.set("retiring", write(plan)));
        json.set("hosts", hosts(placement));
        json.set(
                "blocked",
                array(
                        placement.blocked().stream()
                                .sorted(Comparator.comparing(String::valueOf))
                                .collect(Collectors.toList()),
                        pair -> Json.strings(List.of(pair.from(), pair.to()))));
        json.set(
                "border",
                Json.strings(placement.border().stream()
                        .map(String::valueOf)
                        .sorted()
                        .collect(Collectors.toList())));
        json.set("protection", ProtectionJson.write(placement));
        json.set("history", history(placement));
        placement.drift().ifPresent(drift -> json.set("drift", write(drift)));
        return json;
    }

    public static NamedPlacement read(JsonNode json) {
        int format = json.path("format").asInt();
        if (format < 1 || format > FORMAT) {
            throw new RefusedException(
                    RefusedException.Reason.UNAVAILABLE,
                    "placement " + json.path("name").asText() + " is stored in format " + json.path("format")
                            + ", and this release reads formats up to " + FORMAT
                            + "; install the release that stored it");
        }
        // Writing the placement back would lose a field that was passed over.
        new JsonFields(
                        JsonFields.Wording.WITHOUT_VALUES,
                        "stored placement " + json.path("name").asText(),
                        json)
                .allowing(FIELDS);
        Map<String, Endpoint> endpoints = new HashMap<>();
        json.get("hosts").fields().forEachRemaining(host -> endpoints.put(host.getKey(), endpoint(host.getValue())));
        Plan plan = plan(json.get("plan"));
        List<SitePair> blocked = list(
                json.get("blocked"),
                pair -> new SitePair(pair.get(0).asText(), pair.get(1).asText()));
        NamedPlacement placement = new NamedPlacement(json.get("name").asText(), plan, endpoints)
                .withState(
                        NamedPlacement.State.valueOf(json.get("state").asText()),
                        json.get("reason").asText())
                .withGeneration(
                        json.get("generation").asLong(),
                        json.get(format == 1 ? "generation" : "revision").asText())
                .withPriority(
                        format == 1
                                ? PRIORITY_OF_FORMAT_1
                                : json.get("priority").asInt())
                .withBorderAt(Set.copyOf(list(json.path("border"), id -> DeviceId.deviceId(id.asText()))))
                .withPlans(plan, Optional.ofNullable(json.get("retiring")).map(StoredForm::plan))
                .withHosts(endpoints, Set.copyOf(blocked))
                .withHistory(
                        list(json.get("history"), StoredForm::change),
                        json.get("told").asLong())
                .withDrift(Optional.ofNullable(json.get("drift")).map(StoredForm::drift));
        return placement.withProtection(ProtectionJson.read(json.path("protection"), placement.routes()));
    }

    private static ObjectNode write(Plan plan) {
        ObjectNode json = Json.object().put("repaired", plan.repaired());
        json.set("order", OptionsJson.write(plan.order().toOptions()));
        plan.cluster().ifPresent(cluster -> json.set("cluster", cluster.toJson()));
        json.set("placement", PlacementJson.write(plan.placement()));
        plan.operators().ifPresent(operators -> json.set("operators", operators.write()));
        json.set("support", array(plan.support(), PlacementJson::write));
        json.set("bridges", array(plan.bridges(), PlacementJson::write));
        return json;
    }

    private static Plan plan(JsonNode json) {
        Order order = Order.parse(OptionsJson.read(json.get("order")));
        return new Plan(
                order,
                order.cluster().map(name -> Cluster.parse(name, json.get("cluster"))),
                PlacementJson.read(json.get("placement")),
                Optional.ofNullable(json.get("operators")).map(OperatorPlan::read),
                list(json.get("support"), PlacementJson::readRoute),
                list(json.get("bridges"), PlacementJson::readRoute),
                json.get("repaired").asBoolean());
    }

    /** The placement's hosts, by site. */
    static ObjectNode hosts(NamedPlacement placement) {
        ObjectNode hosts = Json.object();
        placement.endpoints().keySet().stream().sorted().forEach(site -> {
            Endpoint endpoint = placement.endpoints().get(site);
            ObjectNode json = hosts.putObject(site)
                    .put("id", endpoint.host().toString())
                    .put("ip", endpoint.ip().toString())
                    .put("location", LinkIds.text(endpoint.location()));
            endpoint.gateway()
                    .ifPresent(gateway -> json.put("gateway", gateway.toString())
                            .put("answerGatewayArp", endpoint.answerGatewayArp()));
            endpoint.router().ifPresent(router -> json.put("router", router.toString()));
        });
        return hosts;
    }

    private static Endpoint endpoint(JsonNode json) {
        return new Endpoint(
                HostId.hostId(json.get("id").asText()),
                Ip4Address.valueOf(json.get("ip").asText()),
                ConnectPoint.deviceConnectPoint(json.get("location").asText()),
                json.has("gateway") ? Ip4Address.valueOf(json.get("gateway").asText()) : null,
                json.path("answerGatewayArp").asBoolean(),
                json.has("router") ? Ip4Address.valueOf(json.get("router").asText()) : null);
    }

    static ArrayNode history(NamedPlacement placement) {
        return array(
                placement.history(),
                change -> Json.object()
                        .put("sequence", change.sequence())
                        .put("event", change.type().name())
                        .put("time", change.time().toString())
                        .put("detail", change.detail()));
    }

    private static Change change(JsonNode json) {
        return new Change(
                json.get("sequence").asLong(),
                PlacementEvent.Type.valueOf(json.get("event").asText()),
                Instant.parse(json.get("time").asText()),
                json.get("detail").asText());
    }

    static ObjectNode write(Drift drift) {
        ObjectNode json = Json.object().putNull("gainPercent");
        drift.gainPercent().ifPresent(gain -> json.put("gainPercent", gain));
        json.set("leaving", Json.strings(drift.leaving()));
        json.set("joining", Json.strings(drift.joining()));
        return json;
    }

    private static Drift drift(JsonNode json) {
        JsonNode gain = json.get("gainPercent");
        return new Drift(
                gain.isNull() ? OptionalInt.empty() : OptionalInt.of(gain.asInt()),
                list(json.get("leaving"), JsonNode::asText),
                list(json.get("joining"), JsonNode::asText));
    }

    private static <T> ArrayNode array(Collection<T> items, Function<T, JsonNode> writer) {
        ArrayNode array = Json.array();
        items.forEach(item -> array.add(writer.apply(item)));
        return array;
    }

    private static <T> List<T> list(JsonNode array, Function<JsonNode, T> reader) {
        List<T> items = new ArrayList<>();
        array.forEach(item -> items.add(reader.apply(item)));
        return items;
    }
}
