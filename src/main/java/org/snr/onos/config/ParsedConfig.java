package org.snr.onos.config;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.stream.Collectors;
import org.onosproject.net.config.Config;
import org.snr.json.JsonFields;

/**
 * A configuration that is valid exactly when it can be parsed, so that one piece of code both checks and reads it.
 *
 * @param <S> the subject
 * @param <V> what the JSON says
 */
public abstract class ParsedConfig<S, V> extends Config<S> {
    /** Throws a {@link org.snr.network.BadInputException}, whose message ONOS hands to whoever posted the JSON. */
    abstract V parse();

    static JsonFields fields(String owner, JsonNode json, String... allowed) {
        return new JsonFields(JsonFields.Wording.CONFIGURATION, owner, json).allowing(allowed);
    }

    static Map<String, String> labels(JsonFields owner) {
        JsonFields labels = owner.object("labels");
        return labels.names().stream().collect(Collectors.toUnmodifiableMap(name -> name, labels::scalar));
    }

    @Override
    public boolean isValid() {
        return parse() != null;
    }
}
