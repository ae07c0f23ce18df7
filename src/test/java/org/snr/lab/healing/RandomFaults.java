package org.snr.lab.healing;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.snr.json.Json;
import org.snr.lab.Lab;

/** A seeded run of placements, removals, link faults and switch restarts. Any of its requests may be refused. */
final class RandomFaults {
    private final Lab lab;
    private final Random random;
    private final Set<JsonNode> touched = new HashSet<>();

    RandomFaults(Lab lab, long seed) {
        this.lab = lab;
        random = new Random(seed);
    }

    void strike(int steps) {
        List<String> sites = lab.nodes();
        for (int step = 0; step < steps; step++) {
            String name = "p" + random.nextInt(3);
            JsonNode link = lab.links().get(random.nextInt(lab.links().size()));
            int kind = random.nextInt(10);
            if (kind < 4) {
                place(name, 2 + random.nextInt(3), sites.get(random.nextInt(sites.size())));
            } else if (kind < 5) {
                lab.rest("DELETE", "snr/placements/" + name, null);
            } else if (kind < 9) {
                set(link, kind > 6);
                touched.add(link);
            } else {
                lab.changeSwitch(link.get("source").asText(), "restart");
            }
        }
    }

    /** Brings every link back up, and does not wait for one last placement, for a kill of the controller to meet. */
    void mendWithARequestUnderWay(String required) {
        CompletableFuture.runAsync(() -> place("p3", 4, required));
        touched.forEach(link -> set(link, true));
        touched.clear();
    }

    private void set(JsonNode link, boolean up) {
        lab.link(link.get("source").asText(), link.get("target").asText(), up);
    }

    private void place(String name, int workers, String required) {
        JsonNode request =
                Json.object().put("name", name).put("workers", workers).put("require", required);
        lab.rest("POST", "snr/placements", request.toString());
    }
}
