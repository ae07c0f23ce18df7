package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.snr.onos.control.Controller.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.onosproject.ui.UiConnection;
import org.onosproject.ui.UiExtension;
import org.onosproject.ui.UiExtensionServiceAdapter;
import org.onosproject.ui.UiMessageHandler;
import org.onosproject.ui.UiTopoOverlay;
import org.onosproject.ui.topo.PropertyPanel;
import org.snr.json.Json;
import org.snr.onos.RefusedException;
import org.snr.onos.ui.OverlayManager;

/** What the overlay sends to a browser, against the placements of the real app. */
class OverlayTest {
    @AutoClose
    private final Controller onos = new Controller().withRing();

    private final Overlay overlay = onos.onos.start(new Overlay());
    private final Screen screen = new Screen("onos");

    /** The component, with the extension that it registers kept at hand. */
    final class Overlay extends OverlayManager {
        UiExtension extension;

        @Override
        public void activate() {
            placements = onos.app();
            guis = new UiExtensionServiceAdapter() {
                @Override
                public void register(UiExtension registered) {
                    extension = registered;
                }
            };
            super.activate();
        }

        @Override
        public void deactivate() {
            super.deactivate();
        }
    }

    /** Like GUI2, it keeps each badge and highlight until a message names its switch or link again. */
    private final class Screen {
        final List<JsonNode> messages = new CopyOnWriteArrayList<>();
        final Map<String, String> marks = new ConcurrentHashMap<>();
        final UiMessageHandler handler = overlay.extension
                .messageHandlerFactory()
                .newHandlers()
                .iterator()
                .next();

        Screen(String user) {
            Object connection = Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {UiConnection.class}, (self, method, arguments) -> {
                        if (method.getName().equals("sendMessage")) {
                            receive((JsonNode) arguments[arguments.length - 1]);
                        }
                        return user;
                    });
            handler.init((UiConnection) connection, onos.onos);
        }

        private void receive(JsonNode message) {
            messages.add(message);
            message.at("/payload/devices")
                    .forEach(device -> marks.compute(
                            device.get("id").asText(),
                            (id, old) -> device.has("badge")
                                    ? device.at("/badge/txt").asText() + " "
                                            + device.at("/badge/status").asText()
                                    : null));
            message.at("/payload/links")
                    .forEach(link -> marks.compute(
                            link.get("id").asText(),
                            (id, old) -> link.get("css").asText().equals("plain")
                                    ? null
                                    : link.get("css").asText().replaceAll("secondary |port-traffic-", "") + " "
                                            + link.get("label").asText()));
        }

        void send(String event, String payload) {
            handler.process((ObjectNode) Json.parse("{\"event\":\"" + event + "\",\"payload\":" + payload + "}"));
        }

        @SafeVarargs
        @SuppressWarnings("varargs")
        final void awaitOnly(Map.Entry<String, String>... expected) {
            await(() -> assertThat(Map.copyOf(marks)).isEqualTo(Map.ofEntries(expected)));
        }
    }

    private static Map.Entry<String, String> badge(int device, String text) {
        return entry(Fabric.device(device).toString(), text);
    }

    private static Map.Entry<String, String> line(int lesser, int greater, String text) {
        return entry(Fabric.link(lesser, greater), text);
    }

    @Test
    void itFollowsAPlacementThroughRepairAndRemoval() {
        overlay.show(null);
        onos.place("etl", "--workers 2");
        screen.awaitOnly(badge(1, "M i"), badge(2, "W i"), line(1, 2, "green 1 ms"));

        onos.fabric.setCable(1, 2, false);
        screen.awaitOnly(
                badge(1, "M i"),
                badge(2, "W i"),
                line(1, 4, "green 11 ms"),
                line(3, 4, "green 10 ms"),
                line(2, 3, "green 9 ms"));

        onos.app().remove("etl", false);
        screen.awaitOnly();
    }

    @Test
    void brokenRoutesAreRedAndTheRestOfTheirPlacementOrange() {
        onos.place("etl", "--workers 4");
        overlay.show("etl");
        onos.fabric.disconnect(4);

        await(() -> assertThat(screen.marks)
                .contains(
                        badge(4, "W e"),
                        line(3, 4, "animated red ? ms, broken"),
                        line(1, 2, "animated red 1 ms, broken"),
                        line(2, 3, "orange 9 ms, degraded")));
    }

    @Test
    void eachRoleHasItsOwnBadge() {
        onos.site(1, "'labels': {'tier': 'spoke'}");
        onos.site(2, "'labels': {'tier': 'hub'}");
        onos.place("etl", "--workers 3 --require s1,s2,s3 --source s4");
        overlay.show("etl");

        await(() -> assertThat(screen.marks)
                .contains(badge(1, "S i"), badge(2, "MH i"), badge(3, "W i"), badge(4, "in i")));
    }

    @Test
    void aBrowserHearsNothingWhileItsOverlayIsOffOrWithoutALogin() {
        Screen stranger = new Screen("unknown");
        Screen legacy = new Screen("onos");
        onos.place("etl", "--workers 2");
        legacy.send("snrShow", "{}");
        await(() -> assertThat(legacy.marks).hasSize(3));
        assertThat(screen.messages).isEmpty();

        overlay.show("etl");
        await(() -> assertThat(screen.marks).hasSize(3));
        overlay.hide();
        screen.awaitOnly();
        legacy.awaitOnly();
        legacy.send("snrShow", "{}");
        await(() -> assertThat(legacy.marks).hasSize(3));

        assertThat(screen.messages)
                .filteredOn(message -> message.findValue("badge") == null)
                .hasSize(1);
        assertThat(stranger.messages).isEmpty();
    }

    @Test
    void theLegacyGuiChoosesItsOwnPlacement() {
        onos.place("near", "--workers 2");
        onos.place("far", "--workers 2 --require s3,s4");
        screen.send("snrList", "{}");
        assertThat(screen.messages.get(0).findValuesAsText("name")).containsExactly("far", "near");

        screen.send("snrShow", "{\"placement\":\"far\"}");
        screen.awaitOnly(badge(3, "M i"), badge(4, "W i"), line(3, 4, "green 10 ms"));
        assertThat(overlay.choice().isOn()).isFalse();
        screen.send("snrHide", "{}");
        screen.awaitOnly();
    }

    @Test
    void stoppingClearsTheViewAndTheChoiceOutlivesIt() {
        onos.place("etl", "--workers 2");
        overlay.show("etl");
        assertThatThrownBy(() -> overlay.show("other")).isInstanceOf(RefusedException.class);
        await(() -> assertThat(screen.marks).hasSize(3));

        overlay.deactivate();
        screen.awaitOnly();
        assertThat(onos.onos.start(new Overlay()).choice()).hasToString("The overlay shows etl.");
    }

    @Test
    void aSitesNameReachesOnlyThePanelsWhichShowItAsText() {
        String markup = "<img src=x>";
        onos.configure(
                "apps",
                "org.snr",
                "sites",
                String.format(
                        "{'%s': {'mac': '%s', 'ip': '%s', 'location': '%s'}}",
                        markup, Fabric.host(1).mac(), Fabric.ip(1), Fabric.port(1, 1)));
        onos.place("etl", "--workers 1");
        overlay.show("etl");
        screen.awaitOnly(badge(1, "M i"));
        screen.send("snrList", "{}");
        PropertyPanel panel = new PropertyPanel("", "");
        panels().modifyDeviceDetails(panel, Fabric.device(1));

        assertThat(screen.messages.toString()).doesNotContain("<");
        assertThat(panel.properties()).anyMatch(row -> row.value().startsWith(markup));
    }

    private UiTopoOverlay panels() {
        return overlay.extension.topoOverlayFactory().newOverlays().iterator().next();
    }

    @Test
    void thePanelsTellRolesAndFigures() {
        onos.place("etl", "--workers 2");
        UiTopoOverlay panels = panels();
        PropertyPanel panel = new PropertyPanel("", "");
        panels.modifySummary(panel);
        panels.modifyDeviceDetails(panel, Fabric.device(1));
        panels.modifyDeviceDetails(panel, Fabric.device(3));
        panels.modifyInfraLinkDetails(panel, Fabric.towards(2, 1), Fabric.towards(1, 2));

        assertThat(panel.properties())
                .filteredOn(row -> !row.key().equals("-"))
                .map(row -> row.label() + ": " + row.value())
                .containsExactly(
                        "Active placements: 1 of 1",
                        "etl: master, worker",
                        "Site: s1 (" + Fabric.ip(1) + ")",
                        "A to B: 1 ms, 1000 Mbit/s",
                        "B to A: 1 ms, 1000 Mbit/s",
                        "etl: 2 routes");
    }
}
