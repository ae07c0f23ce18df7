package org.snr.storm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snr.network.BadInputException;

/** One of Storm's configuration maps, where a value may be text, a number, a list or a map. */
final class StormSettings {
    private final String owner;
    private final Map<?, ?> values;

    StormSettings(String owner, Map<?, ?> values) {
        this.owner = owner;
        this.values = values;
    }

    Optional<String> text(String key) {
        return Optional.ofNullable(values.get(key)).map(Object::toString);
    }

    /** A map gives entries such as {@code delay=0.9}. */
    List<String> texts(String key) {
        Object value = values.get(key);
        List<String> texts = new ArrayList<>();
        if (value instanceof Map) {
            ((Map<?, ?>) value).forEach((name, entry) -> texts.add(name + "=" + entry));
        } else if (value instanceof Collection) {
            ((Collection<?>) value).forEach(entry -> texts.add(String.valueOf(entry)));
        } else {
            text(key).ifPresent(texts::add);
        }
        return texts;
    }

    double number(String key, double otherwise) {
        if (text(key).isEmpty()) {
            return otherwise;
        }
        String problem = owner + ": " + key + " " + values.get(key) + " must be a number, 0 or more";
        try {
            double number = Double.parseDouble(text(key).get());
            if (!(number >= 0)) {
                throw new BadInputException(problem);
            }
            return number;
        } catch (NumberFormatException e) {
            throw new BadInputException(problem, e);
        }
    }
}
