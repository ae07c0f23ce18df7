package org.snr.onos.config;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Optional;
import org.onlab.packet.Ip4Address;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.HostId;
import org.snr.json.JsonFields;

/** A host that can take a worker, as the operator declared it. */
public final class DeclaredSite {
    private final String name;
    private final HostId host;
    private final Optional<Ip4Address> ip;
    private final Optional<ConnectPoint> location;
    private final Optional<Ip4Address> router;
    private final Optional<Ip4Address> gateway;
    private final boolean answerGatewayArp;
    private final Optional<Integer> slots;
    private final Map<String, String> labels;

    DeclaredSite(String name, JsonNode json) {
        JsonFields fields = ParsedConfig.fields(
                "site " + name,
                json,
                "mac",
                "vlan",
                "ip",
                "location",
                "router",
                "gateway",
                "answerGatewayArp",
                "slots",
                "labels");
        if (name.isBlank() || name.contains(",") || name.startsWith("of:")) {
            throw fields.error("a site's name is not blank, holds no comma and is no device id");
        }
        this.name = name;
        MacAddress mac = fields.parsed("mac", MacAddress::valueOf, "a MAC address")
                .orElseThrow(() -> fields.error("mac is missing"));
        VlanId vlan = fields.whole("vlan", 1, 4094)
                .map(tag -> VlanId.vlanId(tag.shortValue()))
                .orElse(VlanId.NONE);
        host = HostId.hostId(mac, vlan);
        ip = fields.parsed("ip", Ip4Address::valueOf, "an IPv4 address");
        location = fields.parsed("location", ConnectPoint::deviceConnectPoint, "a DEVICE/PORT");
        gateway = fields.parsed("gateway", Ip4Address::valueOf, "an IPv4 address");
        answerGatewayArp = fields.flag("answerGatewayArp").orElse(false);
        if (answerGatewayArp && gateway.isEmpty()) {
            throw fields.error("answerGatewayArp needs the gateway's address");
        }
        router = fields.parsed("router", Ip4Address::valueOf, "an IPv4 address");
        if (router.isPresent() && (ip.isEmpty() || gateway.isEmpty())) {
            throw fields.error("a site behind a router needs its own ip, and the router's gateway");
        }
        slots = fields.whole("slots", 0, 1_000_000);
        labels = ParsedConfig.labels(fields);
    }

    public String name() {
        return name;
    }

    public HostId host() {
        return host;
    }

    public Optional<Ip4Address> ip() {
        return ip;
    }

    public Optional<ConnectPoint> location() {
        return location;
    }

    public Optional<Ip4Address> router() {
        return router;
    }

    public Optional<Ip4Address> gateway() {
        return gateway;
    }

    public boolean answerGatewayArp() {
        return answerGatewayArp;
    }

    public Optional<Integer> slots() {
        return slots;
    }

    public Map<String, String> labels() {
        return labels;
    }
}
