package org.snr.onos.ui;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.onlab.osgi.ServiceDirectory;
import org.onosproject.ui.RequestHandler;
import org.onosproject.ui.UiConnection;
import org.onosproject.ui.UiMessageHandler;
import org.onosproject.ui.topo.TopoJson;
import org.snr.json.Json;
import org.snr.onos.NamedPlacement;
import org.snr.view.Text;

/** One open GUI. It follows the cluster's switch, until the legacy GUI's own buttons say otherwise. */
final class Browser extends UiMessageHandler {
    /** What ONOS calls the user of a socket that came with no login. */
    private static final String NOBODY = "unknown";

    private final OverlayManager overlay;
    private volatile Optional<OverlayChoice> ownChoice = Optional.empty();
    private Subgraph painted = Subgraph.EMPTY;

    Browser(OverlayManager overlay) {
        this.overlay = overlay;
    }

    /** ONOS accepts a socket from anybody and checks only what comes in, so unprompted messages must wait for a login. */
    @Override
    public void init(UiConnection connection, ServiceDirectory directory) {
        super.init(connection, directory);
        if (!NOBODY.equals(connection.userName())) {
            overlay.browsers.add(this);
        }
    }

    @Override
    public void destroy() {
        overlay.browsers.remove(this);
        super.destroy();
    }

    @Override
    protected Collection<RequestHandler> createRequestHandlers() {
        return List.of(
                on(
                        "snrShow",
                        request -> choose(
                                OverlayChoice.of(request.path("placement").textValue()))),
                on("snrHide", request -> choose(OverlayChoice.OFF)),
                on("snrList", request -> connection().sendMessage("snrPlacements", list())));
    }

    private static RequestHandler on(String event, Consumer<ObjectNode> action) {
        return new RequestHandler(event) {
            @Override
            public void process(ObjectNode payload) {
                action.accept(payload);
            }
        };
    }

    private void choose(OverlayChoice choice) {
        ownChoice = Optional.of(choice);
        overlay.browsers.add(this);
        overlay.repaintSoon();
    }

    private ObjectNode list() {
        ObjectNode json = Json.object();
        overlay.placements
                .placements()
                .forEach(placement -> json.withArray("placements")
                        .addObject()
                        .put("name", placement.name())
                        .put("summary", summary(placement)));
        return json;
    }

    private static String summary(NamedPlacement placement) {
        double delay = placement.placement().meanDelayMs();
        return placement.state().name().toLowerCase(Locale.ROOT) + ", "
                + Text.count(placement.placement().workers().size(), "worker")
                + (Double.isNaN(delay) ? "" : ", " + Text.number(delay) + " ms");
    }

    Optional<OverlayChoice> ownChoice() {
        return ownChoice;
    }

    void follow() {
        ownChoice = Optional.empty();
    }

    /** Sends nothing once it has cleared up, since each message would wipe out other overlays' highlights. */
    void paint(Subgraph next) {
        if (next != Subgraph.EMPTY || painted != Subgraph.EMPTY) {
            sendMessage(TopoJson.highlightsMessage(next.replacing(painted)));
        }
        painted = next;
    }
}
