package org.snr.onos.rest;

import com.fasterxml.jackson.databind.JsonNode;
import javax.ws.rs.GET;
import javax.ws.rs.Path;
import javax.ws.rs.Produces;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Response;
import javax.ws.rs.core.UriInfo;

/** The two ways in: the page for people, and the API's description for programs. */
@Path("")
public class IndexResource {
    @GET
    public Response page(@Context UriInfo uri) {
        return Response.seeOther(uri.getBaseUriBuilder().path("ui").build()).build();
    }

    @GET
    @Path("openapi.json")
    @Produces(MediaType.APPLICATION_JSON)
    public JsonNode description() {
        return ApiDescription.document();
    }
}
