package org.snr.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import org.snr.input.InputLimit;

/** Builds trees from a parser's tokens, within the {@link InputLimit}. A value takes up to 50 times its text in memory. */
public final class JsonTrees {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final JsonParser parser;
    private final boolean counted;
    private int values;

    /** @param counted whether the values of all its trees count towards {@link InputLimit#VALUES} */
    public JsonTrees(JsonParser parser, boolean counted) {
        this.parser = parser;
        this.counted = counted;
    }

    /** The value that starts at the parser's current token. */
    public JsonNode read(int depth) throws IOException {
        if (counted) {
            InputLimit.VALUES.check(++values);
        }
        switch (parser.currentToken()) {
            case START_OBJECT:
                InputLimit.NESTING.check(depth);
                ObjectNode object = NODES.objectNode();
                for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                    parser.nextToken();
                    object.set(key, read(depth + 1));
                    InputLimit.KEYS.check(object.size());
                }
                return object;
            case START_ARRAY:
                InputLimit.NESTING.check(depth);
                ArrayNode array = NODES.arrayNode();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(read(depth + 1));
                }
                return array;
            case VALUE_NUMBER_INT:
            case VALUE_NUMBER_FLOAT:
                InputLimit.DIGITS.check(parser.getTextLength());
                return number();
            case VALUE_STRING:
                return NODES.textNode(parser.getText());
            case VALUE_NULL:
                return NODES.nullNode();
            default:
                return NODES.booleanNode(parser.getBooleanValue());
        }
    }

    private JsonNode number() throws IOException {
        switch (parser.getNumberType()) {
            case INT:
                return NODES.numberNode(parser.getIntValue());
            case LONG:
                return NODES.numberNode(parser.getLongValue());
            case BIG_INTEGER:
                return NODES.numberNode(parser.getBigIntegerValue());
            default:
                return NODES.numberNode(parser.getDoubleValue());
        }
    }
}
