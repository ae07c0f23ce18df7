package org.snr.onos.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.CancellationException;
import javax.ws.rs.WebApplicationException;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Response;
import javax.ws.rs.ext.ExceptionMapper;
import javax.ws.rs.ext.Provider;
import org.onlab.osgi.ServiceNotFoundException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.api.PlacementJson;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.onos.RefusedException;
import org.snr.placement.NoPlacementException;

/** Answers every error as ONOS does, with {@code {"code", "message"}}. */
@Provider
public class ErrorMapper implements ExceptionMapper<RuntimeException> {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorMapper.class);

    @Override
    public Response toResponse(RuntimeException error) {
        int status = status(error);
        ObjectNode body = Json.object().put("code", status).put("message", error.getMessage());
        if (error instanceof NoPlacementException) {
            body.setAll(PlacementJson.write((NoPlacementException) error));
        }
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .entity(body)
                .build();
    }

    private static int status(RuntimeException error) {
        if (error instanceof WebApplicationException) {
            return ((WebApplicationException) error).getResponse().getStatus();
        } else if (error instanceof BadInputException) {
            return 400;
        } else if (error instanceof NoPlacementException) {
            return 422;
        } else if (error instanceof RefusedException) {
            return status(((RefusedException) error).reason());
        } else if (error instanceof CancellationException || error instanceof ServiceNotFoundException) {
            return 503;
        }
        LOG.error("A REST request failed", error);
        return 500;
    }

    private static int status(RefusedException.Reason reason) {
        switch (reason) {
            case UNKNOWN:
                return 404;
            case UNEXPECTED:
                return 412;
            case FAILED:
                return 502;
            case UNAVAILABLE:
                return 503;
            default:
                return 409;
        }
    }
}
