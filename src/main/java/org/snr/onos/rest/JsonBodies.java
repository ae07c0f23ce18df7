package org.snr.onos.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import javax.ws.rs.ClientErrorException;
import javax.ws.rs.HttpMethod;
import javax.ws.rs.NotSupportedException;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.container.ContainerRequestFilter;
import javax.ws.rs.container.PreMatching;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.MultivaluedMap;
import javax.ws.rs.core.Response;
import javax.ws.rs.ext.MessageBodyReader;
import javax.ws.rs.ext.MessageBodyWriter;
import javax.ws.rs.ext.Provider;
import org.onlab.osgi.DefaultServiceDirectory;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.onos.PlacementService;

/** Reads and writes the bodies, which are all JSON objects. */
@Provider
@PreMatching
public class JsonBodies implements ContainerRequestFilter, MessageBodyReader<JsonNode>, MessageBodyWriter<JsonNode> {
    private static final int LARGEST_BYTES = 1 << 20;

    /**
     * A browser sends another site's POST with the operator's login, but not with this content type unless the server
     * agrees first, and this one never does.
     */
    @Override
    public void filter(ContainerRequestContext request) {
        // While the app starts, this fails with 503 before any resource is made.
        DefaultServiceDirectory.getService(PlacementService.class);
        if (request.getMethod().equals(HttpMethod.GET) || request.getMethod().equals(HttpMethod.DELETE)) {
            // Many clients declare JSON on every request, and ONOS's Jersey would refuse one with no body with 415.
            request.getHeaders().remove(HttpHeaders.CONTENT_TYPE);
        }
        MediaType type = request.getMediaType();
        boolean isJson = type != null
                && type.getType().equalsIgnoreCase("application")
                && type.getSubtype().equalsIgnoreCase("json");
        if (request.getMethod().equals(HttpMethod.POST) && !isJson) {
            throw new NotSupportedException("a POST needs the header Content-Type: application/json");
        }
    }

    @Override
    public boolean isReadable(Class<?> type, Type generic, Annotation[] annotations, MediaType media) {
        return type == JsonNode.class;
    }

    @Override
    public JsonNode readFrom(
            Class<JsonNode> type,
            Type generic,
            Annotation[] annotations,
            MediaType media,
            MultivaluedMap<String, String> headers,
            InputStream body)
            throws IOException {
        byte[] bytes = body.readNBytes(LARGEST_BYTES + 1);
        if (bytes.length > LARGEST_BYTES) {
            throw new ClientErrorException("the body is larger than 1 MiB", Response.Status.REQUEST_ENTITY_TOO_LARGE);
        }
        JsonNode json = bytes.length == 0 ? Json.object() : parse(bytes);
        if (!json.isObject()) {
            throw new BadInputException("the body is not a JSON object");
        }
        return json;
    }

    /** One at a time: a tree can be twenty times its text, and the web server has hundreds of threads. */
    private static synchronized JsonNode parse(byte[] bytes) {
        return Json.parse(bytes);
    }

    @Override
    public boolean isWriteable(Class<?> type, Type generic, Annotation[] annotations, MediaType media) {
        return JsonNode.class.isAssignableFrom(type);
    }

    @Override
    public void writeTo(
            JsonNode json,
            Class<?> type,
            Type generic,
            Annotation[] annotations,
            MediaType media,
            MultivaluedMap<String, Object> headers,
            OutputStream body)
            throws IOException {
        Json.mapper().writer().without(JsonGenerator.Feature.AUTO_CLOSE_TARGET).writeValue(body, json);
    }
}
