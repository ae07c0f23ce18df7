package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.onos.NamedPlacement.State.ACTIVE;
import static org.snr.onos.NamedPlacement.State.FAILED;
import static org.snr.onos.NamedPlacement.State.REMOVING;
import static org.snr.onos.NamedPlacement.State.STOPPING;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.snr.engine.spec.Cluster;
import org.snr.json.Json;
import org.snr.onos.Change;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.PlacementEvent.Type;
import org.snr.onos.Plan;
import org.snr.onos.Removal;
import org.snr.onos.reconcile.Lifecycle;
import org.snr.placement.Networks;
import org.snr.placement.Search;
import org.snr.placement.planner.Planner;

class LifecycleTest {
    private static final String ENGINE =
            "{\"kind\": \"spark\", \"home\": \"/opt/spark\", \"url\": \"http://127.0.0.1:1\"}";
    private static final String WEBHOOK = "{\"kind\": \"webhook\", \"url\": \"http://127.0.0.1:1\"}";

    private static Plan plan(String cluster, String sites) {
        Order order = Controller.order("--workers 2 --cluster c --require " + sites);
        return new Plan(
                order,
                Optional.of(Cluster.parse("c", Json.parse(cluster))),
                Planner.installed().place(Networks.paper(), order.request(), new Search()),
                Optional.empty(),
                List.of(),
                List.of(),
                false);
    }

    private static NamedPlacement installed(String cluster) {
        return Lifecycle.installed(new NamedPlacement("etl", plan(cluster, "1,2"), Map.of()));
    }

    private static NamedPlacement tell(NamedPlacement placement, String failure) {
        return Lifecycle.told(placement, placement.untold().orElseThrow(), Optional.ofNullable(failure));
    }

    @Test
    void anEngineThatDoesNotStartReleasesEverythingButAWebhookDoesNot() {
        NamedPlacement failed = tell(installed(ENGINE), "no route to host");

        assertThat(failed.state()).isEqualTo(FAILED);
        assertThat(failed.reason()).isEqualTo("no route to host");
        assertThat(Lifecycle.removed(failed, Removal.SAVE_STATE).isSteered()).isFalse();
        assertThat(tell(installed(WEBHOOK), "refused").state()).isEqualTo(ACTIVE);
    }

    @Test
    void aPlacementIsActiveOnlyOnceItsEngineHasFollowed() {
        assertThat(installed(ENGINE).state()).isEqualTo(NamedPlacement.State.STARTING);
        assertThat(tell(installed(ENGINE), null).state()).isEqualTo(ACTIVE);
        assertThat(installed(WEBHOOK).state()).isEqualTo(ACTIVE);
    }

    @Test
    void bothPlansAreSteeredUntilAMoveEndsOnOneOfThem() {
        NamedPlacement old = tell(installed(ENGINE), null);
        NamedPlacement moving = Lifecycle.installed(old.withPlans(plan(ENGINE, "3,4"), Optional.of(old.plan())));
        assertThat(moving.isBusy()).isTrue();
        assertThat(moving.routes()).hasSize(4);

        assertThat(tell(moving, null).routes()).isEqualTo(moving.plan().routes());
        assertThat(tell(moving, "no savepoint").routes()).isEqualTo(old.routes());
        assertThat(tell(moving, "no savepoint").reason()).contains("rolled back: no savepoint");
    }

    @Test
    void aClusterThatDoesNotStopStaysSteeredUntilARetryOrForce() {
        NamedPlacement stuck = tell(Lifecycle.removed(tell(installed(ENGINE), null), Removal.SAVE_STATE), "timed out");
        assertThat(stuck.state()).isEqualTo(STOPPING);
        assertThat(stuck.isSteered()).isTrue();

        assertThat(tell(Lifecycle.removed(tell(stuck, null), Removal.SAVE_STATE), null)
                        .state())
                .isEqualTo(REMOVING);
        assertThat(Lifecycle.removed(stuck, Removal.FORGET).state()).isEqualTo(REMOVING);
    }

    @Test
    void aMasterThatFallsFarBehindStillHearsOfThePlacement() {
        NamedPlacement placement = installed(WEBHOOK);
        for (int i = 0; i < 1_500; i++) {
            placement = placement.after(Type.REROUTED, "");
        }

        assertThat(placement.history()).hasSize(1_001);
        assertThat(placement.untold().map(Change::type)).contains(Type.PLACED);
    }
}
