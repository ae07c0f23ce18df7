package org.snr.lab.engines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.snr.lab.Lab;

/** Places on a cluster through the lab's REST API, and waits for the engine's outcome. */
final class PlacementRequests {
    static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

    private final Lab lab;

    PlacementRequests(Lab lab) {
        this.lab = lab;
    }

    void configure(Map<String, JsonNode> clusters) {
        lab.configure("apps/org.snr/clusters", clusters).succeeded();
    }

    JsonNode place(String name, String cluster, List<String> sites, ObjectNode options) {
        ask(name, cluster, sites, options);
        return outcome(name);
    }

    void ask(String name, String cluster, List<String> sites, ObjectNode options) {
        options.put("name", name)
                .put("cluster", cluster)
                .put("workers", sites.size())
                .put("weights", "delay=1")
                .put("require", String.join(",", sites));
        lab.rest("POST", "snr/placements", options.toString()).succeeded();
    }

    JsonNode outcome(String name) {
        return Lab.await("the cluster of " + name)
                .atMost(LONGEST_WAIT)
                .until(
                        () -> lab.rest("GET", "snr/placements/" + name, null),
                        answer -> answer.status() == 200
                                && !answer.json().at("/cluster/pending").asBoolean())
                .json();
    }

    static JsonNode succeeded(JsonNode placement) {
        assertThat(placement.at("/cluster/state").asText())
                .as("%s", placement.get("cluster").toPrettyString())
                .isEqualTo("DONE");
        return placement;
    }

    static String url(JsonNode placement) {
        return placement.at("/cluster/masterUrl").asText();
    }

    static String jobId(JsonNode placement) {
        return placement.at("/cluster/jobId").asText();
    }
}
