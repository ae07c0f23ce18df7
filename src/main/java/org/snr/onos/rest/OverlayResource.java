package org.snr.onos.rest;

import com.fasterxml.jackson.databind.JsonNode;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.Produces;
import javax.ws.rs.core.MediaType;
import org.snr.onos.ui.OverlayService;

/** The switch of the overlay in ONOS's GUI. */
@Path("overlay")
@Produces(MediaType.APPLICATION_JSON)
public class OverlayResource {
    @GET
    public JsonNode choice() {
        return OverlayService.require().choice().toJson();
    }

    @POST
    public JsonNode show(JsonNode json) {
        Body body = new Body(json);
        String placement = body.take("placement").orElse(null);
        body.refuseRest("the overlay takes only placement");
        OverlayService.require().show(placement);
        return choice();
    }

    @DELETE
    public void hide() {
        OverlayService.require().hide();
    }
}
