package org.snr.onos.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.Produces;
import javax.ws.rs.core.MediaType;
import org.onlab.osgi.DefaultServiceDirectory;
import org.snr.api.PlacementJson;
import org.snr.onos.PlacementService;
import org.snr.onos.store.StatusJson;
import org.snr.placement.Request;
import org.snr.placement.Search;

/** The network, and questions about it that change nothing. */
@Path("")
@Produces(MediaType.APPLICATION_JSON)
public class PlannerResource {
    private final PlacementService service = DefaultServiceDirectory.getService(PlacementService.class);

    @GET
    @Path("network")
    public JsonNode network() {
        return StatusJson.write(service.status());
    }

    @POST
    @Path("score")
    public JsonNode score(JsonNode json) {
        Body body = new Body(json);
        List<String> sites = body.takeAll("sites");
        Request request = Request.parse(body.rest());
        return PlacementJson.write(service.score(request, sites, new Search()));
    }

    @POST
    @Path("compare")
    public JsonNode compare(JsonNode json) {
        Request request = Request.parse(new Body(json).rest());
        return PlacementJson.writeComparison(service.compare(request, new Search()));
    }

    @POST
    @Path("tradeoffs")
    public JsonNode tradeoffs(JsonNode json) {
        Request request = Request.parse(new Body(json).rest());
        return PlacementJson.write(service.tradeoffs(request, new Search()));
    }
}
