package org.snr.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.snr.engine.spec.Cluster;
import org.snr.json.Json;
import org.snr.network.BadInputException;

/** The file that {@code --clusters} names, which holds each cluster under its name. */
final class ClustersFile {
    private ClustersFile() {}

    /** The one that {@code --cluster} names, or the only one. */
    static Cluster chosen(Invocation call) {
        String file = call.value("clusters")
                .orElseThrow(() -> new BadInputException("--clusters is missing: name the file that describes them"));
        JsonNode clusters = Json.read(Path.of(file));
        List<String> names = new ArrayList<>();
        clusters.fieldNames().forEachRemaining(names::add);
        if (names.isEmpty() || clusters.path("kind").isTextual()) {
            throw new BadInputException(file + " must hold each cluster under its name: {\"prod\": {\"kind\": ...}}");
        }
        String name = call.value("cluster").orElse(names.size() == 1 ? names.get(0) : null);
        if (!names.contains(name)) {
            throw new BadInputException(
                    "--cluster must name one of those in " + file + ": " + String.join(", ", names));
        }
        return Cluster.parse(name, clusters.get(name));
    }
}
