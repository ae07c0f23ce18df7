package org.snr.onos.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import org.snr.api.OptionsJson;
import org.snr.api.PlacementJson;
import org.snr.engine.Report;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Notice;
import org.snr.json.Json;
import org.snr.onos.Answer;
import org.snr.onos.NamedPlacement;
import org.snr.onos.NetworkStatus;
import org.snr.onos.PlacementService;
import org.snr.topology.json.NodeLinkJson;

/** What the console, REST and webhooks say of a placement: the planner's JSON, and what the controller adds. */
public final class StatusJson {
    private StatusJson() {}

    public static ObjectNode write(NamedPlacement placement) {
        ObjectNode json = Json.object()
                .put("name", placement.name())
                .put("state", placement.state().name())
                .put("revision", placement.revision())
                .put("reason", placement.reason().isEmpty() ? null : placement.reason());
        json.setAll(PlacementJson.write(placement.placement()));
        json.set("options", OptionsJson.write(placement.plan().order().toOptions()));
        placement.plan().operators().ifPresent(operators -> json.set("schedule", operators.toJson()));
        json.set("hosts", StoredForm.hosts(placement));
        ArrayNode support = json.putArray("supportRoutes");
        placement.plan().support().forEach(route -> support.add(PlacementJson.write(route)));
        json.set("protection", ProtectionJson.status(placement));
        json.set("drift", placement.drift().<JsonNode>map(StoredForm::write).orElse(null));
        json.set("history", StoredForm.history(placement));
        return json;
    }

    /** The same with the cluster's report; null there says that no master is notified. */
    public static ObjectNode write(NamedPlacement placement, PlacementService service) {
        ObjectNode json = write(placement).putNull("cluster");
        placement.plan().cluster().ifPresent(cluster -> {
            Report report = service.report(placement.name());
            json.set(
                    "cluster",
                    report.toJson()
                            .put("name", cluster.name())
                            .put("pending", placement.untold().isPresent()));
            placement.traffic(report).ifPresent(traffic -> json.set("traffic", traffic.toJson()));
        });
        return json;
    }

    public static ObjectNode write(Answer answer, PlacementService service) {
        return write(answer.placement(), service)
                .put("changed", answer.changed())
                .set("notes", Json.strings(answer.notes()));
    }

    public static ObjectNode placements(PlacementService service) {
        ObjectNode json = Json.object();
        ArrayNode all = json.putArray("placements");
        service.placements().forEach(placement -> all.add(write(placement, service)));
        return json;
    }

    /** A file that {@code bin/snr} plans on. */
    public static ObjectNode write(NetworkStatus status) {
        return NodeLinkJson.write(status.network()).set("problems", Json.strings(status.problems()));
    }

    /** What the placement's cluster is told. */
    public static Notice notice(NamedPlacement placement, Notice.Event event, long sequence, String detail) {
        return notice(placement, placement.plan().cluster().orElseThrow(), event, sequence, detail);
    }

    /** The same with the cluster as it is configured now. */
    public static Notice notice(
            NamedPlacement placement, Cluster cluster, Notice.Event event, long sequence, String detail) {
        Map<String, String> addresses = new HashMap<>();
        placement
                .endpoints()
                .forEach((site, host) -> addresses.put(site, host.ip().toString()));
        Notice notice = new Notice(
                event,
                sequence,
                placement.name(),
                detail,
                cluster,
                placement.plan().order().job(),
                placement.placement(),
                addresses,
                StatusJson.write(placement));
        return placement
                .plan()
                .operators()
                .map(pinned -> pinned.applyTo(notice))
                .orElse(notice);
    }
}
