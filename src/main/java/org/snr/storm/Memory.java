package org.snr.storm;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.json.Json;
import org.snr.network.BadInputException;

/** What the plug-in keeps across a restart of Nimbus, as JSON files. Scheduling goes on if the disk fails. */
final class Memory {
    private static final Logger LOG = LoggerFactory.getLogger(Memory.class);

    private final Path folder;
    private final Map<String, JsonNode> latest = new ConcurrentHashMap<>();

    Memory(Path folder) {
        this.folder = folder;
    }

    /** By local group, each replica's site. Like state, it goes by the topology's name and outlasts a submission. */
    Map<String, List<String>> homes(String topologyName) {
        return read("homes-" + topologyName)
                .map(json -> Json.mapper().convertValue(json, new TypeReference<Map<String, List<String>>>() {}))
                .orElse(Map.of());
    }

    void setHomes(String topologyName, Map<String, List<String>> homes) {
        write("homes-" + topologyName, Json.mapper().valueToTree(homes));
    }

    Optional<JsonNode> read(String name) {
        try {
            return Optional.ofNullable(
                    latest.computeIfAbsent(name, key -> Files.exists(file(name)) ? Json.read(file(name)) : null));
        } catch (BadInputException e) {
            LOG.warn("Ignoring {}", e.getMessage());
            return Optional.empty();
        }
    }

    void write(String name, JsonNode json) {
        if (json.equals(latest.put(name, json))) {
            return;
        }
        try {
            Path draft = Files.createDirectories(folder).resolve(file(name).getFileName() + ".new");
            Files.move(Files.writeString(draft, json.toString()), file(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            LOG.warn("Cannot write {}", file(name), e);
        }
    }

    private Path file(String name) {
        return folder.resolve(URLEncoder.encode(name, StandardCharsets.UTF_8) + ".json");
    }
}
