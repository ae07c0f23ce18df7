package org.snr.onos.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.TreeSet;
import javax.ws.rs.GET;
import javax.ws.rs.Path;
import javax.ws.rs.Produces;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Response;
import javax.ws.rs.core.SecurityContext;
import org.onlab.osgi.DefaultServiceDirectory;
import org.snr.json.Json;
import org.snr.network.Network;
import org.snr.onos.NamedPlacement;
import org.snr.onos.NetworkStatus;
import org.snr.onos.Order;
import org.snr.onos.PlacementService;
import org.snr.onos.store.StatusJson;
import org.snr.onos.ui.LinkHealth;
import org.snr.onos.ui.OverlayService;
import org.snr.placement.Option;
import org.snr.view.MapPage;

/** The app's own page, and the state that it follows. */
@Path("ui")
public class PageResource {
    private final PlacementService service = DefaultServiceDirectory.getService(PlacementService.class);

    /** No other site may frame the page, or it could trick the operator into pressing its buttons. */
    @GET
    public Response page(@Context SecurityContext security) {
        ObjectNode setup = Json.object()
                .put("user", security.getUserPrincipal().getName())
                .put("mayChange", security.isUserInRole("admin"));
        setup.set("clusters", Json.strings(new TreeSet<>(service.clusters())));
        ObjectNode help =
                setup.putObject("help").put(Order.CLUSTER, "The cluster whose master is told of the placement");
        for (Option option : Option.values()) {
            help.put(option.key(), option.help());
        }
        setup.set("snapshot", state());
        return Response.ok(MapPage.html(setup), MediaType.TEXT_HTML_TYPE.withCharset("UTF-8"))
                .header("Content-Security-Policy", "frame-ancestors 'none'")
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .build();
    }

    @GET
    @Path("state")
    @Produces(MediaType.APPLICATION_JSON)
    public JsonNode state() {
        NetworkStatus now = service.status();
        Network network = now.network();
        ObjectNode json = Json.object();
        json.set("network", MapPage.network(network));
        json.set("problems", Json.strings(now.problems()));
        ArrayNode placements = json.putArray("placements");
        for (NamedPlacement placement : service.placements()) {
            ObjectNode status = StatusJson.write(placement, service);
            ArrayNode broken = status.putArray("broken");
            LinkHealth.brokenPairs(placement, network)
                    .forEach(pair -> broken.add(Json.strings(List.of(pair.from(), pair.to()))));
            placements.add(status);
        }
        return json.set(
                "overlay",
                OverlayService.find().map(overlay -> overlay.choice().toJson()).orElse(null));
    }
}
