package org.snr.placement.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.snr.placement.Networks.place;
import static org.snr.placement.Networks.request;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.placement.Networks;
import org.snr.placement.Placement;
import org.snr.placement.Route;
import org.snr.placement.Verifier;
import org.snr.placement.Weights;
import org.snr.placement.scoring.Ideals;

class RouterTest {
    private static Network without(Network network, String link) {
        return network.withLinks(network.links().stream()
                .filter(other -> !other.id().equals(link))
                .collect(Collectors.toList()));
    }

    @Test
    void findsNoBetterRoutesForAnOptimalPlacementAndNoWorse() {
        for (int seed = 0; seed < 60; seed++) {
            Network network = Networks.seeded(seed, 20, seed % 2 == 0);
            String options = "--workers 4 " + (seed % 3 == 0 ? "--delay-criterion max" : "");
            Placement placement = place(network, options);
            Router router = Router.of(network, request(options), placement);

            for (Route route : placement.routes()) {
                Route out = router.route(route.from(), route.to()).orElseThrow();
                Route in = router.routeInto(route.from(), route.to()).orElseThrow();
                assertThat(router.length(out)).isCloseTo(router.length(route), within(1e-6));
                assertThat(router.length(in)).isCloseTo(router.length(route), within(1e-6));
                assertThat(in.path()).startsWith(route.from()).endsWith(route.to());
            }
        }
    }

    @Test
    void aDetourKeepsThePlacementsBandwidthAndLosesItsProof() {
        Network network = Networks.of("a-b 1 100", "a-_n 1 10", "_n-b 1 10", "a-_w 2 100", "_w-b 2 100");
        Placement placement = place(network, "--workers 2");
        Network broken = without(network, placement.routes().get(0).links().get(0));

        Route detour = Router.of(broken, request("--workers 2"), placement)
                .route("a", "b")
                .orElseThrow();
        Placement repaired =
                placement.withRoutes(List.of(detour, placement.routes().get(1)), List.of());

        assertThat(detour.path()).containsExactly("a", "_w", "b");
        assertThat(Verifier.verify(broken, request("--workers 2"), repaired).score())
                .isEqualTo(1.75);
        assertThat(repaired.provenOptimal()).isFalse();
        assertThat(placement.withRoutes(placement.routes(), List.of()).provenOptimal())
                .isTrue();
    }

    @Test
    void keepsTheConstraintsAndNamesTheOneThatARouteBreaks() {
        Network network = Networks.of("a-b 9 100", "a-_n 1 10", "_n-b 1 10");
        Weights delay = Weights.only(Criterion.DELAY);
        Route narrow = Router.of(network, request(""), delay, Ideals.NONE)
                .route("a", "b")
                .orElseThrow();
        Router floored = Router.of(network, request("--min-bandwidth 50"), delay, Ideals.NONE);

        assertThat(floored.route("a", "b").orElseThrow().delayMs()).isEqualTo(9);
        assertThat(floored.objection(narrow)).contains("the route from a to b has 10 Mbit/s, below --min-bandwidth 50");
        assertThat(floored.route("a", "gone")).isEmpty();
        assertThat(Router.of(network, request("--min-bandwidth 50 --max-delay 5"), delay, Ideals.NONE)
                        .route("a", "b"))
                .isEmpty();
    }

    @Test
    void bandwidthAloneTakesTheWidestWay() {
        Network network = Networks.of("a-b 1 10", "a-_m 2 20", "_m-b 2 20", "a-_w 5 30", "_w-b 5 40");
        Router router = Router.of(network, request(""), Weights.only(Criterion.BANDWIDTH), Ideals.NONE);

        assertThat(router.route("a", "b").orElseThrow().bandwidthMbps()).isEqualTo(30);
    }

    @Test
    void countsHopsWhenEveryValueIsGone() {
        Placement placement = place(Networks.of("a-b 9 1 1", "a-_s 1 1 1", "_s-b 1 1 1"), "--workers 2");
        Router router = Router.of(Networks.of("a-_s", "_s-b", "a-b"), request("--max-delay 0.5"), placement);

        assertThat(router.route("a", "b").orElseThrow().path()).containsExactly("a", "b");
    }
}
