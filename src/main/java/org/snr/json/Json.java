package org.snr.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.snr.input.InputFile;
import org.snr.network.BadInputException;

/**
 * Parses and prints JSON. Bad syntax, a repeated key and deep nesting are {@link BadInputException}s.
 *
 * <p>Trees are read by {@link JsonTrees} and written here, not by an ObjectMapper. The one in ONOS's Jackson has no limit on
 * nesting or on the length of a number, and making one takes a third of a short run of {@code bin/snr}.
 */
public final class Json {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    /** ONOS's configuration has a key for each link, and interning so many takes longer than reading them. */
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build()
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

    private Json() {}

    /** For binding to Java's own types. It is made when first asked for, and is not for untrusted text. */
    public static ObjectMapper mapper() {
        return Binding.MAPPER;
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

    /** For text whose size the caller has bounded. */
    public static JsonNode parse(byte[] bytes) {
        return parse(new InputFile("JSON", bytes, note -> {}), false);
    }

    public static JsonNode read(Path file) {
        return read(InputFile.of(file, note -> {}));
    }

    public static JsonNode read(InputFile file) {
        return parse(file, true);
    }

    /** A file that SNR wrote for itself, which must come back whatever its size. */
    public static JsonNode readOwn(Path file) {
        try {
            return parse(new InputFile(file.toString(), Files.readAllBytes(file), note -> {}), false);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + file + ": " + e, e);
        }
    }

    private static JsonNode parse(InputFile source, boolean counted) {
        return stream(source, parser -> new JsonTrees(parser, counted).read(1));
    }

    /** Runs a reader that starts on the document's first token and takes one whole value. */
    public static <T> T stream(InputFile source, Reader<T> reader) {
        try (JsonParser parser = FACTORY.createParser(source.bytes())) {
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
            throw source.error(
                    e.getOriginalMessage().replaceAll("(?s)( \\([^(]*\\[Source|: enable | \\(not recognized).*", ""));
        } catch (IOException e) {
            throw source.error(e.getMessage());
        }
    }

    /** Indented, for people. */
    public static String print(JsonNode json) {
        return text(json, new Indented());
    }

    /** On one line. */
    public static String compact(JsonNode json) {
        return text(json, null);
    }

    private static String text(JsonNode json, PrettyPrinter layout) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text).setPrettyPrinter(layout);
                JsonParser tokens = json.traverse()) {
            while (tokens.nextToken() != null) {
                out.copyCurrentEvent(tokens);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    public interface Reader<T> {
        T read(JsonParser parser) throws IOException;
    }

    private static final class Binding {
        static final ObjectMapper MAPPER = new ObjectMapper();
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
