package org.snr.engine.storm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/**
 * Calls Nimbus over Thrift's binary protocol, in frames or within TLS. Storm's own client needs Java 17 and cannot load in ONOS, and six
 * calls need no generated code: a struct is a map from its field numbers in storm.thrift.
 */
final class Thrift {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int CALL = 0x80010001;
    private static final int REPLY = 0x80010002;
    private static final int LARGEST_FRAME = 64 << 20;

    private static final int STOP = 0;
    private static final int BOOL = 2;
    private static final int BYTE = 3;
    private static final int DOUBLE = 4;
    private static final int I16 = 6;
    private static final int I32 = 8;
    private static final int I64 = 10;
    private static final int STRING = 11;
    private static final int STRUCT = 12;
    private static final int MAP = 13;
    private static final int SET = 14;
    private static final int LIST = 15;

    private final InetSocketAddress server;
    private final int timeoutMs;
    private final SSLContext keys;
    private final boolean checksName;

    /**
     * @param keys null for Storm's simple transport
     * @param checksName whether the server's certificate must bear its name, which one behind a tunnel does not
     */
    Thrift(InetSocketAddress server, Duration timeout, SSLContext keys, boolean checksName) {
        this.server = server;
        this.timeoutMs = (int) timeout.toMillis();
        this.keys = keys;
        this.checksName = checksName;
    }

    /**
     * Returns the result, which is missing for a method without one.
     *
     * @param arguments strings, integers and such maps, by field number
     */
    JsonNode call(String method, Map<Integer, ?> arguments) throws IOException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(message);
        out.writeInt(CALL);
        write(out, method);
        out.writeInt(0);
        write(out, arguments);
        // A channel's socket, unlike a plain one, gives way to an interruption.
        try (Socket socket = SocketChannel.open().socket()) {
            socket.connect(server, timeoutMs);
            socket.setSoTimeout(timeoutMs);
            if (keys != null) {
                return callWithinTls(socket, method, message.toByteArray());
            }
            socket.getOutputStream()
                    .write(ByteBuffer.allocate(Integer.BYTES + message.size())
                            .putInt(message.size())
                            .put(message.toByteArray())
                            .array());
            DataInputStream in = new DataInputStream(socket.getInputStream());
            int size = in.readInt();
            if (size < 0 || size > LARGEST_FRAME) {
                throw new IOException("it is no Nimbus with the simple transport");
            }
            return result(method, new DataInputStream(new ByteArrayInputStream(in.readNBytes(size))));
        } catch (EOFException e) {
            throw new IOException("the connection closed early", e);
        }
    }

    private JsonNode callWithinTls(Socket plain, String method, byte[] message) throws IOException {
        try (SSLSocket socket = (SSLSocket)
                keys.getSocketFactory().createSocket(plain, server.getHostString(), server.getPort(), true)) {
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm(checksName ? "HTTPS" : null);
            socket.setSSLParameters(parameters);
            socket.setTcpNoDelay(true);
            socket.getOutputStream().write(message);
            return result(method, new DataInputStream(new BufferedInputStream(socket.getInputStream())));
        }
    }

    private static JsonNode result(String method, DataInputStream reply) throws IOException {
        int kind = reply.readInt();
        read(reply, STRING);
        reply.readInt();
        JsonNode fields = read(reply, STRUCT);
        // Field 0 is the result; any other is one of the method's exceptions.
        if (kind != REPLY || fields.size() > 0 && !fields.has("0")) {
            JsonNode exception = kind == REPLY ? fields.elements().next() : fields;
            throw new IOException(method + " failed: " + exception.path("1").asText());
        }
        return fields.path("0");
    }

    private static void write(DataOutputStream out, Object value) throws IOException {
        if (value instanceof Integer) {
            out.writeInt((Integer) value);
        } else if (value instanceof String) {
            byte[] bytes = ((String) value).getBytes(StandardCharsets.UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        } else {
            for (Map.Entry<?, ?> field : ((Map<?, ?>) value).entrySet()) {
                Object content = field.getValue();
                out.writeByte(content instanceof Integer ? I32 : content instanceof String ? STRING : STRUCT);
                out.writeShort((Integer) field.getKey());
                write(out, content);
            }
            out.writeByte(STOP);
        }
    }

    private static JsonNode read(DataInputStream in, int type) throws IOException {
        switch (type) {
            case BOOL:
            case BYTE:
                return NODES.numberNode(in.readByte());
            case I16:
                return NODES.numberNode(in.readShort());
            case I32:
                return NODES.numberNode(in.readInt());
            case I64:
                return NODES.numberNode(in.readLong());
            case DOUBLE:
                return NODES.numberNode(in.readDouble());
            case STRING:
                byte[] bytes = new byte[length(in)];
                in.readFully(bytes);
                return NODES.textNode(new String(bytes, StandardCharsets.UTF_8));
            case STRUCT:
                ObjectNode struct = NODES.objectNode();
                for (int field = in.readByte(); field != STOP; field = in.readByte()) {
                    struct.set(String.valueOf(in.readShort()), read(in, field));
                }
                return struct;
            case MAP:
                ObjectNode map = NODES.objectNode();
                int keys = in.readByte();
                int values = in.readByte();
                for (int left = length(in); left > 0; left--) {
                    map.set(read(in, keys).asText(), read(in, values));
                }
                return map;
            case SET:
            case LIST:
                ArrayNode list = NODES.arrayNode();
                int elements = in.readByte();
                for (int left = length(in); left > 0; left--) {
                    list.add(read(in, elements));
                }
                return list;
            default:
                throw new IOException("its answer is not Thrift");
        }
    }

    private static int length(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > LARGEST_FRAME) {
            throw new IOException("its answer is not Thrift");
        }
        return length;
    }
}
