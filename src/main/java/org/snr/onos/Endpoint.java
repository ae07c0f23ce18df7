package org.snr.onos;

import java.util.Objects;
import java.util.Optional;
import org.onlab.packet.Ip4Address;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.HostId;

/** All that the flow rules need to know of a site's host. */
public final class Endpoint {
    private final HostId host;
    private final Ip4Address ip;
    private final ConnectPoint location;
    private final Ip4Address gateway;
    private final boolean answerGatewayArp;
    private final Ip4Address router;

    /**
     * @param gateway where the host sends other subnets' traffic; null if it has none
     * @param answerGatewayArp whether no real gateway has that address, so that the switch must answer for it
     * @param router the address on the switch's side of the router that the site is behind; null if there is none
     */
    public Endpoint(
            HostId host,
            Ip4Address ip,
            ConnectPoint location,
            Ip4Address gateway,
            boolean answerGatewayArp,
            Ip4Address router) {
        this.router = router;
        this.host = Objects.requireNonNull(host);
        this.ip = Objects.requireNonNull(ip);
        this.location = new ConnectPoint(location.deviceId(), location.port());
        this.gateway = gateway;
        this.answerGatewayArp = answerGatewayArp;
    }

    /** The MAC address and VLAN of the host, or of the router that it is behind. */
    public HostId host() {
        return host;
    }

    public Ip4Address ip() {
        return ip;
    }

    public ConnectPoint location() {
        return location;
    }

    public Optional<Ip4Address> gateway() {
        return Optional.ofNullable(gateway);
    }

    public Optional<Ip4Address> router() {
        return Optional.ofNullable(router);
    }

    /** What asks the switch for the gateway: the site's router, or else its host. */
    public Endpoint neighbour() {
        return router == null ? this : new Endpoint(host, router, location, gateway, answerGatewayArp, null);
    }

    public boolean answerGatewayArp() {
        return answerGatewayArp;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Endpoint)) {
            return false;
        }
        Endpoint that = (Endpoint) other;
        return host.equals(that.host)
                && ip.equals(that.ip)
                && location.equals(that.location)
                && Objects.equals(gateway, that.gateway)
                && Objects.equals(router, that.router)
                && answerGatewayArp == that.answerGatewayArp;
    }

    @Override
    public int hashCode() {
        return Objects.hash(host, location);
    }

    @Override
    public String toString() {
        return ip + " at " + location;
    }
}
