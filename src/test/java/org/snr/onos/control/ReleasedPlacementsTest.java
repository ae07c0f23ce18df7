package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onosproject.net.group.GroupServiceAdapter;
import org.snr.json.Json;
import org.snr.onos.NamedPlacement;
import org.snr.onos.steering.Rules;
import org.snr.onos.steering.Steering;
import org.snr.onos.store.StoredForm;

/** Placements as the release stored them, each beside the rules that the release made of it. */
class ReleasedPlacementsTest {
    private static final Path FOLDER = Path.of("src/test/resources/stored/format-1/placements");

    private static JsonNode stored(String name) throws IOException {
        return Json.parse(Files.readString(FOLDER.resolve(name + ".json")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "planned",
                "active",
                "repaired",
                "blocked",
                "starting",
                "moving",
                "failed",
                "stopping",
                "removing"
            })
    void eachOpensWholeAndGivesTheSameRules(String name) throws IOException {
        NamedPlacement placement = StoredForm.read(stored(name));

        JsonNode rewritten = Json.parse(StoredForm.write(placement).toString());
        assertHolds(rewritten, ((ObjectNode) stored(name)).without("format"), "");
        assertThat(StoredForm.write(StoredForm.read(rewritten))).hasToString(rewritten.toString());
        Rules rules = new Rules(Controller.APP, placement.priority());
        assertThat(Steering.paths(List.of(placement)).values().stream()
                        .flatMap(path -> rules.of(path, new GroupServiceAdapter()).stream())
                        .map(rule -> rule.deviceId() + " "
                                + Long.toHexString(rule.id().value()) + " " + rule.priority() + " "
                                + rule.treatment().allInstructions()))
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(FOLDER.resolve(name + ".rules")));
    }

    /** A later format may add fields, at any depth, but must keep every one. */
    private static void assertHolds(JsonNode now, JsonNode then, String path) {
        if (then.isObject()) {
            then.fieldNames()
                    .forEachRemaining(field -> assertHolds(now.path(field), then.get(field), path + "/" + field));
        } else if (path.equals("/blocked")) {
            assertThat(now).containsExactlyInAnyOrderElementsOf(then);
        } else if (then.isArray()) {
            assertThat(now).as(path).hasSameSizeAs(then);
            IntStream.range(0, then.size()).forEach(at -> assertHolds(now.get(at), then.get(at), path + "/" + at));
        } else {
            assertThat((Object) now).as(path).isEqualTo(then);
        }
    }

    @Test
    void aFieldThatIsNotKnownIsRefusedAndNotDropped() throws IOException {
        JsonNode renamed = ((ObjectNode) stored("active")).put("leaving", true);

        assertThatThrownBy(() -> StoredForm.read(renamed)).hasMessageContaining("leaving");
    }
}
