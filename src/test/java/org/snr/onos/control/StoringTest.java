package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.snr.onos.control.Controller.await;
import static org.snr.onos.control.Fabric.port;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.onosproject.net.flow.FlowRule;
import org.snr.json.Json;
import org.snr.onos.NamedPlacement;
import org.snr.onos.steering.Steering;
import org.snr.onos.store.StoredForm;

class StoringTest {
    @AutoClose
    private final Controller onos = new Controller().withRing();

    @Test
    void aPlacementComesBackWholeAndGivesTheSameRules() {
        onos.site(1, "'gateway': '10.0.0.254', 'answerGatewayArp': true");
        onos.site(4, "'slots': 0");
        onos.place("etl", "--workers 2 --require s2 --source s4 --auto-rebalance 90 --hold-down 7");
        onos.fabric.setPort(port(1, 1), false);
        await(() -> assertThat(onos.app().get("etl").drift()).isPresent());
        NamedPlacement settled = onos.app().get("etl");
        NamedPlacement moving = settled.withPlans(settled.plan(), Optional.of(settled.plan()));

        NamedPlacement read =
                StoredForm.read(Json.parse(StoredForm.write(moving).toString()));

        assertThat(StoredForm.write(read).toString())
                .isEqualTo(StoredForm.write(moving).toString());
        assertThat(read.placement()).isEqualTo(moving.placement());
        assertThat(read.plan().order()).isEqualTo(moving.plan().order());
        assertThat(read.drift()).isEqualTo(moving.drift());
        assertThat(read.retiring()).isPresent();
        assertThat(Steering.paths(List.of(read))).isEqualTo(Steering.paths(List.of(moving)));
    }

    @Test
    void aLaterFormatKeepsTheAppFromStartingAndItsRulesInPlace() throws IOException {
        ObjectNode later =
                StoredForm.write(onos.place("etl", "--workers 2").placement()).put("format", 3);
        List<FlowRule> before = onos.switches.rules();
        onos.stopNode();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            Json.mapper().writeValue(out, later);
        }
        onos.peers.map("snr-placements").put("etl", bytes.toByteArray());

        assertThatThrownBy(onos::startNode).hasMessageContaining("etl is stored in format 3");

        assertThat(onos.switches.rules()).containsExactlyInAnyOrderElementsOf(before);
    }
}
