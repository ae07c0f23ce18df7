package org.snr.onos.rest;

import com.fasterxml.jackson.databind.JsonNode;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.Produces;
import javax.ws.rs.QueryParam;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Response;
import javax.ws.rs.core.UriInfo;
import org.onlab.osgi.DefaultServiceDirectory;
import org.snr.onos.Answer;
import org.snr.onos.Order;
import org.snr.onos.PlacementService;
import org.snr.onos.store.StatusJson;
import org.snr.placement.Search;

/** The placements that the controller keeps. */
@Path("placements")
@Produces(MediaType.APPLICATION_JSON)
public class PlacementsResource {
    private final PlacementService service = DefaultServiceDirectory.getService(PlacementService.class);

    @GET
    public JsonNode list() {
        return StatusJson.placements(service);
    }

    @POST
    public Response place(JsonNode json, @Context UriInfo uri) {
        Body body = new Body(json);
        String name = body.take("name").orElse(null);
        boolean dryRun = body.takeFlag("dry-run");
        boolean wait = body.takeFlag("wait");
        Order order = Order.parse(body.rest());
        Answer answer = dryRun ? service.dryRun(name, order, new Search()) : service.place(name, order, new Search());
        Response.ResponseBuilder response =
                answer.changed() && answer.placement().generation() == 1
                        ? Response.created(uri.getAbsolutePathBuilder()
                                .path(answer.placement().name())
                                .build())
                        : Response.ok();
        return response.entity(write(answer, wait)).build();
    }

    @GET
    @Path("{name}")
    public JsonNode show(@PathParam("name") String name) {
        return StatusJson.write(service.get(name), service);
    }

    @POST
    @Path("{name}/rebalance")
    public JsonNode rebalance(@PathParam("name") String name, JsonNode json) {
        Body body = new Body(json);
        boolean dryRun = body.takeFlag("dry-run");
        boolean wait = body.takeFlag("wait");
        body.refuseRest("rebalancing takes only dryRun and wait");
        return write(service.rebalance(name, dryRun, new Search()), wait);
    }

    @DELETE
    @Path("{name}")
    public void remove(@PathParam("name") String name, @QueryParam("force") boolean force) {
        service.remove(name, force);
    }

    private JsonNode write(Answer answer, boolean wait) {
        return StatusJson.write(wait ? service.awaitMaster(answer, line -> {}) : answer, service);
    }
}
