package org.snr.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.snr.network.BadInputException;

/** Parses and prints JSON. Bad syntax, a repeated key and deep nesting are {@link BadInputException}s. */
public final class Json {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final ObjectMapper MAPPER = new ObjectMapper().enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

    private Json() {}

    public static ObjectMapper mapper() {
        return MAPPER;
    }

    public static ObjectNode object() {
        return NODES.objectNode();
    }

    public static ArrayNode array() {
        return NODES.arrayNode();
    }

    public static ArrayNode strings(Iterable<String> texts) {
        ArrayNode array = array();
        texts.forEach(array::add);
        return array;
    }

    /** A number, or null for one that is unknown or unbounded. */
    public static JsonNode number(double amount) {
        return Double.isFinite(amount) ? NODES.numberNode(amount) : NODES.nullNode();
    }

    /** The inverse of {@link #number}: NaN for null or a missing field. */
    public static double amount(JsonNode number) {
        return number.isNumber() ? number.doubleValue() : Double.NaN;
    }

    public static JsonNode parse(String text) {
        return parse(text.getBytes(StandardCharsets.UTF_8));
    }

    public static JsonNode parse(byte[] bytes) {
        return parse(new Source("JSON", bytes, note -> {}));
    }

    public static JsonNode read(Path file) {
        return parse(Source.of(file, note -> {}));
    }

    private static JsonNode parse(Source source) {
        return stream(source, parser -> MAPPER.readTree(parser));
    }

    /** Runs a reader that starts on the document's first token and takes one whole value. */
    static <T> T stream(Source source, Reader<T> reader) {
        try (JsonParser parser = new Bounded(MAPPER.getFactory().createParser(source.bytes()))) {
            return source.locating(() -> {
                if (parser.nextToken() == null) {
                    throw new BadInputException("there is nothing in it");
                }
                T result = reader.read(parser);
                if (parser.nextToken() != null) {
                    source.at(parser.getTokenLocation().getLineNr());
                    throw new BadInputException("more follows the end of the JSON");
                }
                return result;
            });
        } catch (JsonProcessingException e) {
            source.at(e.getLocation() == null ? 0 : e.getLocation().getLineNr());
            throw source.error(e.getOriginalMessage().replaceAll("(?s) \\([^(]*\\[Source.*", ""));
        } catch (IOException e) {
            throw source.error(e.getMessage());
        }
    }

    /** Indented, for people. {@code toString()} gives the same on one line. */
    public static String print(JsonNode json) {
        try {
            return MAPPER.writer(new Indented()).writeValueAsString(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    interface Reader<T> {
        T read(JsonParser parser) throws IOException;
    }

    /** ONOS's Jackson has no limits of its own: it recurses on nesting and takes quadratic time on a long number. */
    private static final class Bounded extends JsonParserDelegate {
        private int depth;

        Bounded(JsonParser parser) {
            super(parser);
        }

        @Override
        public JsonToken nextToken() throws IOException {
            JsonToken token = super.nextToken();
            if (token != null && token.isStructStart()) {
                Limits.NESTING.check(++depth);
            } else if (token != null && token.isStructEnd()) {
                depth--;
            } else if (token != null && token.isNumeric()) {
                Limits.DIGITS.check(getTextLength());
            }
            return token;
        }
    }

    private static final class Indented extends DefaultPrettyPrinter {
        private static final long serialVersionUID = 1L;

        @Override
        public DefaultPrettyPrinter createInstance() {
            return new Indented();
        }

        @Override
        public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
            out.writeRaw(": ");
        }
    }
}
