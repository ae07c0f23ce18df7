package org.snr.onos.capacity;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.onos.SitePair;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Route;
import org.snr.placement.Routing;
import org.snr.placement.routing.Router;

/**
 * Routes single pairs as one placement would. The request's limits on delay and bandwidth bind its scored routes; the
 * others carry only acknowledgements and control traffic, and {@code --within} alone binds those.
 */
public final class PlanRouter {
    private final Network network;
    private final Function<SitePair, Request> requests;
    private final Placement placement;
    private final Map<List<Object>, Router> routers = new HashMap<>();

    /** @param requests the request as it holds for each pair; they differ in their regions alone */
    public PlanRouter(Network network, Function<SitePair, Request> requests, Placement placement) {
        this.network = network;
        this.requests = requests;
        this.placement = placement;
    }

    public Network network() {
        return network;
    }

    public Router forPair(SitePair pair, boolean scored) {
        Request request = requests.apply(pair);
        return routers.computeIfAbsent(
                List.of(request.values(Option.WITHIN), scored),
                key -> scored
                        ? Router.of(network, request, placement)
                        : Router.of(
                                network,
                                request.without(Option.MAX_DELAY)
                                        .without(Option.MIN_BANDWIDTH)
                                        .without(Option.RATE)
                                        .without(Option.ROUTING),
                                placement.toBuilder().routing(Routing.ANY).build()));
    }

    /** The route over these links with today's figures. */
    public Optional<Route> retrace(SitePair pair, List<String> ids) {
        return follow(network, pair, ids).map(Route::along);
    }

    /** The links with these ids, if they all work and still lead from the one site to the other. */
    public static Optional<List<Link>> follow(Network network, SitePair pair, List<String> ids) {
        List<Link> links = new ArrayList<>(ids.size());
        String at = pair.from();
        for (String id : ids) {
            Link link = network.link(id).orElse(null);
            if (link == null || !link.from().equals(at)) {
                return Optional.empty();
            }
            links.add(link);
            at = link.to();
        }
        return at.equals(pair.to()) ? Optional.of(links) : Optional.empty();
    }
}
