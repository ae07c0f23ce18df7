package org.snr.lab.streaming;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.snr.json.Json;
import org.snr.network.BadInputException;

/** The runs that are done, in a file that is whole after any interruption. It takes no run of other conditions. */
final class Results {
    private static final List<String> IDENTITY = List.of("network", "engine", "rate", "strategy", "run");

    private final Path file;
    private final ObjectNode json;

    Results(Path folder, Map<String, String> conditions) {
        file = folder.resolve("runs.json");
        json = Files.exists(file) ? (ObjectNode) Json.readOwn(file) : Json.object();
        conditions.forEach((option, value) -> agree(json.with("conditions"), option, value, "--" + option + " "));
    }

    /** Returns the network's name in the results. */
    String admit(Path topology) throws IOException {
        String name = topology.getFileName().toString().replaceFirst("\\.\\w+$", "");
        CRC32 content = new CRC32();
        content.update(Files.readAllBytes(topology));
        agree(json.with("networks"), name, Long.toHexString(content.getValue()), "a network " + name + " of CRC ");
        return name;
    }

    private void agree(ObjectNode known, String key, String value, String lead) {
        if (known.has(key) && !known.get(key).asText().equals(value)) {
            throw new BadInputException(
                    file + " is for " + lead + known.get(key).asText() + ", not " + value + "; give another --out");
        }
        known.put(key, value);
    }

    static ObjectNode identity(String network, Object engine, int rate, Object strategy, int run) {
        return Json.object()
                .put("network", network)
                .put("engine", engine.toString())
                .put("rate", rate)
                .put("strategy", strategy.toString())
                .put("run", run);
    }

    static boolean isOk(JsonNode run) {
        return run.get("status").asText().equals("ok");
    }

    /** A run that was not ok stays on record, but is still to be done. */
    boolean has(JsonNode identity) {
        return runs().stream()
                .filter(Results::isOk)
                .anyMatch(run -> IDENTITY.stream().allMatch(key -> run.get(key).equals(identity.get(key))));
    }

    void add(JsonNode run) throws IOException {
        json.withArray("runs").add(run);
        Path partial = Files.writeString(file.resolveSibling(".runs.json"), Json.print(json) + "\n");
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }

    List<JsonNode> runs() {
        List<JsonNode> runs = new ArrayList<>();
        json.path("runs").forEach(runs::add);
        return runs;
    }
}
