package org.snr.onos.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.ws.rs.ForbiddenException;
import javax.ws.rs.GET;
import javax.ws.rs.HeaderParam;
import javax.ws.rs.Path;
import javax.ws.rs.Produces;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.SecurityContext;
import javax.ws.rs.core.UriInfo;
import org.onlab.osgi.DefaultServiceDirectory;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.onos.Order;
import org.snr.onos.PlacementService;
import org.snr.onos.RefusedException;
import org.snr.onos.SearchSize;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.view.Alternatives;

/**
 * What a request would give. These change nothing, so they are GETs and open to viewers; in return they are short and
 * few, and cannot crowd out the requests that do change something.
 */
@Path("preview")
@Produces(MediaType.APPLICATION_JSON)
public class PreviewResource {
    private static final Duration LONGEST = Duration.ofSeconds(2);
    private static final int MOST_AT_ONCE = 4;
    /** By user and lane. A server cannot tell that a client has hung up, so a lane's next question ends its last. */
    private static final Map<String, Search> RUNNING = new ConcurrentHashMap<>();

    private final PlacementService service = DefaultServiceDirectory.getService(PlacementService.class);
    private final String user;
    private final Body query;

    public PreviewResource(
            @Context UriInfo uri, @Context SecurityContext security, @HeaderParam("Sec-Fetch-Site") String from) {
        if ("cross-site".equals(from) || "same-site".equals(from)) {
            throw new ForbiddenException("another site's page may not start a search");
        }
        user = security.getUserPrincipal().getName();
        query = new Body(Json.mapper().valueToTree(uri.getQueryParameters()));
    }

    @GET
    public JsonNode comparison() {
        return answer(SearchSize::ofPlacement, Alternatives::comparison);
    }

    @GET
    @Path("tradeoffs")
    public JsonNode tradeoffs() {
        return answer(SearchSize::ofTradeoffs, Alternatives::tradeoffs);
    }

    @GET
    @Path("including")
    public JsonNode including() {
        String site =
                query.take("site").orElseThrow(() -> new BadInputException("name the site to include, as site=ID"));
        return answer(SearchSize::ofPlacement, alternatives -> alternatives.including(site));
    }

    private JsonNode answer(Function<Request, SearchSize> size, Function<Alternatives, JsonNode> question) {
        String lane = user + " "
                + query.take("lane").orElseGet(() -> UUID.randomUUID().toString());
        String name = query.take("name").orElse(null);
        Order order = Order.parse(query.rest());
        if (!order.job().toOptions().isEmpty()) {
            throw new BadInputException("a preview takes no job; a dry run does");
        }
        Search search = new Search();
        Optional.ofNullable(RUNNING.put(lane, search)).ifPresent(Search::cancel);
        try {
            if (RUNNING.size() > MOST_AT_ONCE) {
                throw new RefusedException(
                        RefusedException.Reason.UNAVAILABLE, MOST_AT_ONCE + " previews are running already; ask again");
            }
            UnaryOperator<Request> brief = request -> Alternatives.within(LONGEST, request);
            return service.plan(
                    name,
                    order,
                    brief.andThen(size),
                    (planner, network, request) ->
                            question.apply(new Alternatives(planner, network, brief.apply(request), search)));
        } finally {
            RUNNING.remove(lane, search);
        }
    }
}
