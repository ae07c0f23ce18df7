package org.snr.onos.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.stream.Stream;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.ProcessingException;
import javax.ws.rs.Produces;
import javax.ws.rs.QueryParam;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.EntityTag;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Request;
import javax.ws.rs.core.Response;
import javax.ws.rs.core.UriInfo;
import org.onlab.osgi.DefaultServiceDirectory;
import org.snr.network.BadInputException;
import org.snr.onos.Answer;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.PlacementService;
import org.snr.onos.Precondition;
import org.snr.onos.Removal;
import org.snr.onos.store.StatusJson;
import org.snr.placement.Search;

/** The placements that the controller keeps. */
@Path("placements")
@Produces(MediaType.APPLICATION_JSON)
public class PlacementsResource {
    private final PlacementService service = DefaultServiceDirectory.getService(PlacementService.class);

    private final Precondition expected;
    private final UriInfo uri;

    public PlacementsResource(@Context Request request, @Context HttpHeaders headers, @Context UriInfo uri) {
        this.uri = uri;
        boolean conditional = Stream.of(HttpHeaders.IF_MATCH, HttpHeaders.IF_NONE_MATCH)
                .anyMatch(headers.getRequestHeaders()::containsKey);
        expected = conditional ? revision -> holds(request, revision) : Precondition.NONE;
    }

    private static boolean holds(Request request, Optional<String> revision) {
        try {
            return (revision.isEmpty()
                            ? request.evaluatePreconditions()
                            : request.evaluatePreconditions(new EntityTag(revision.get())))
                    == null;
        } catch (ProcessingException e) {
            throw new BadInputException("If-Match and If-None-Match take * or ETags, each in its double quotes", e);
        }
    }

    @GET
    public JsonNode list() {
        return StatusJson.placements(service);
    }

    @POST
    public Response place(JsonNode json) {
        Body body = new Body(json);
        return place(body.take("name").orElse(null), body);
    }

    @PUT
    @Path("{name}")
    public Response replace(@PathParam("name") String name, JsonNode json) {
        return place(name, new Body(json));
    }

    private Response place(String name, Body body) {
        boolean dryRun = body.takeFlag("dry-run");
        boolean wait = body.takeFlag("wait");
        Order order = Order.parse(body.rest());
        Answer answer = dryRun
                ? service.dryRun(name, order, expected, new Search())
                : service.place(name, order, expected, new Search());
        Response.ResponseBuilder response =
                answer.changed() && answer.placement().generation() == 1
                        ? Response.created(uri.getBaseUriBuilder()
                                .path(PlacementsResource.class)
                                .path(answer.placement().name())
                                .build())
                        : Response.ok();
        return write(response, answer, wait);
    }

    @GET
    @Path("{name}")
    public Response show(@PathParam("name") String name) {
        NamedPlacement placement = service.get(name);
        // The tag follows requests, and not the state, so it must not serve a cache.
        return Response.ok(StatusJson.write(placement, service))
                .tag(placement.revision())
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .build();
    }

    @POST
    @Path("{name}/rebalance")
    public Response rebalance(@PathParam("name") String name, JsonNode json) {
        Body body = new Body(json);
        boolean dryRun = body.takeFlag("dry-run");
        boolean wait = body.takeFlag("wait");
        body.refuseRest("rebalancing takes only dryRun and wait");
        return write(Response.ok(), service.rebalance(name, expected, dryRun, new Search()), wait);
    }

    @DELETE
    @Path("{name}")
    public Response remove(
            @PathParam("name") String name,
            @QueryParam("force") boolean force,
            @QueryParam("discardState") boolean discardState) {
        Optional<String> state = service.remove(name, expected, Removal.of(force, discardState));
        return Response.noContent().header("Snr-Savepoint", state.orElse(null)).build();
    }

    private Response write(Response.ResponseBuilder response, Answer answer, boolean wait) {
        if (answer.placement().state() != NamedPlacement.State.PLANNED) {
            response.tag(answer.placement().revision());
        }
        return response.entity(StatusJson.write(wait ? service.awaitMaster(answer, line -> {}) : answer, service))
                .build();
    }
}
