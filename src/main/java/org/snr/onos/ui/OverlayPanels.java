package org.snr.onos.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.HostId;
import org.onosproject.ui.UiTopoOverlay;
import org.onosproject.ui.topo.PropertyPanel;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.onos.Endpoint;
import org.snr.onos.LinkIds;
import org.snr.onos.NamedPlacement;
import org.snr.onos.PlacementService;
import org.snr.view.Text;

/** Adds the placements to the legacy GUI's summary and detail panels, which show every value as plain text. */
final class OverlayPanels extends UiTopoOverlay {
    /** The overlay's script has the same. */
    private static final String ID = "snr";

    private final PlacementService service;

    OverlayPanels(PlacementService service) {
        super(ID);
        this.service = service;
    }

    /** The panel has room for one more line, and cuts off the rest. */
    @Override
    public void modifySummary(PropertyPanel panel) {
        List<NamedPlacement> all = service.placements();
        long active = all.stream()
                .filter(placement -> placement.state() == NamedPlacement.State.ACTIVE)
                .count();
        panel.addProp(ID, "Active placements", active + " of " + all.size());
    }

    @Override
    public void modifyDeviceDetails(PropertyPanel panel, DeviceId device) {
        appendRoles(panel, host -> host.location().deviceId().equals(device));
    }

    @Override
    public void modifyHostDetails(PropertyPanel panel, HostId id) {
        appendRoles(panel, host -> host.host().equals(id));
    }

    private void appendRoles(PropertyPanel panel, Predicate<Endpoint> here) {
        Network network = service.network();
        List<Map.Entry<String, String>> rows = new ArrayList<>();
        for (NamedPlacement placement : service.placements()) {
            placement.endpoints().forEach((site, host) -> {
                Set<Role> roles = Role.of(site, placement.placement(), network);
                if (placement.isSteered() && here.test(host) && !roles.isEmpty()) {
                    rows.add(Map.entry(placement.name(), Role.words(roles)));
                    rows.add(Map.entry("Site", site + " (" + host.ip() + ")"));
                }
            });
        }
        append(panel, rows);
    }

    @Override
    public void modifyInfraLinkDetails(PropertyPanel panel, ConnectPoint a, ConnectPoint b) {
        Network network = service.network();
        List<String> ids = List.of(LinkIds.of(a, b), LinkIds.of(b, a));
        List<Map.Entry<String, String>> rows = new ArrayList<>();
        network.link(ids.get(0)).ifPresent(link -> rows.add(Map.entry("A to B", figures(link))));
        network.link(ids.get(1)).ifPresent(link -> rows.add(Map.entry("B to A", figures(link))));
        for (NamedPlacement placement : service.placements()) {
            long routes = placement.placement().allRoutes().stream()
                    .filter(route -> route.links().stream().anyMatch(ids::contains))
                    .count();
            if (placement.isSteered() && routes > 0) {
                rows.add(Map.entry(placement.name(), Text.count(routes, "route")));
            }
        }
        append(panel, rows);
    }

    private static String figures(Link link) {
        List<String> known = new ArrayList<>();
        for (Criterion criterion : Criterion.values()) {
            if (link.knows(criterion)) {
                known.add(Text.number(link.amount(criterion)) + " " + criterion.unit());
            }
        }
        return known.isEmpty() ? "unknown" : String.join(", ", known);
    }

    private static void append(PropertyPanel panel, List<Map.Entry<String, String>> rows) {
        if (!rows.isEmpty()) {
            panel.addSeparator();
        }
        rows.forEach(row -> panel.addProp(ID + panel.properties().size(), row.getKey(), row.getValue()));
    }
}
