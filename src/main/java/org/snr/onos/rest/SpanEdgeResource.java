package org.snr.onos.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.Produces;
import javax.ws.rs.core.MediaType;
import org.onlab.osgi.DefaultServiceDirectory;
import org.snr.api.AssignmentJson;
import org.snr.api.OptionsJson;
import org.snr.api.ScheduleJson;
import org.snr.api.StreamGraphJson;
import org.snr.job.StreamGraph;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.onos.PlacementService;
import org.snr.onos.SearchSize;
import org.snr.placement.Placement;
import org.snr.spanedge.Assignment;
import org.snr.spanedge.ScheduleOptions;
import org.snr.spanedge.scheduler.Scheduler;

/** Plans for stream graphs, and the assignments that an engine's own scheduler has made. */
@Path("")
@Produces(MediaType.APPLICATION_JSON)
public class SpanEdgeResource {
    private final PlacementService service = DefaultServiceDirectory.getService(PlacementService.class);

    @POST
    @Path("schedule")
    public JsonNode schedule(JsonNode json) {
        if (!json.has("graph")) {
            throw new BadInputException(
                    "expected a JSON object with the stream graph under \"graph\", and any options");
        }
        StreamGraph graph = StreamGraphJson.read(((ObjectNode) json).remove("graph"));
        ScheduleOptions options = new ScheduleOptions(OptionsJson.read(json));
        return service.plan(
                SearchSize.ofRoutes(options.request(), graph.streams().size()), network -> {
                    // Sites and copies multiply the streams, and only the network tells by how much.
                    SearchSize.ofRoutes(options.request(), Scheduler.mostRoutes(graph, network, options))
                            .check(network);
                    return ScheduleJson.write(Scheduler.plan(graph, network, options));
                });
    }

    /** It becomes a placement of that name, which is shown and removed like any other. */
    @PUT
    @Path("assignments/{name}")
    public JsonNode assign(@PathParam("name") String name, JsonNode json) {
        Assignment assignment = AssignmentJson.read(json);
        ObjectNode answer = Json.object().put("name", name);
        ArrayNode unrouted = answer.putArray("unrouted");
        Placement placement = service.plan(
                SearchSize.ofRoutes(assignment.request(), assignment.pairs().size()),
                network -> assignment.toPlacement(network, pair -> unrouted.add(Json.strings(pair))));
        return answer.put(
                "changed", service.adopt(name, assignment.request(), placement).changed());
    }
}
