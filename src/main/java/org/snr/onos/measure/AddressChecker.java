package org.snr.onos.measure;

import static org.onlab.util.Tools.groupedThreads;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.onlab.packet.ARP;
import org.onlab.packet.Ethernet;
import org.onlab.packet.Ip4Address;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.Host;
import org.onosproject.net.HostId;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.packet.DefaultOutboundPacket;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.onos.config.Settings;

/**
 * Finds out which of the addresses that ONOS has learnt a host still has, since ONOS adds addresses and never drops one.
 *
 * <p>Two claims are rivals if they are of one host or of one address. While a claim has a rival, the host is asked for
 * the address by ARP. It has given the address up once it leaves three questions unanswered while a rival answers, and
 * has it again when it is heard using it. A host that answers nothing is left alone until it speaks: it may be starting,
 * and would take a question for a clash with its own check of the address.
 */
public final class AddressChecker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AddressChecker.class);
    private static final MacAddress ASKER = MacAddress.valueOf("02:53:4e:52:00:03");
    private static final int QUESTIONS = 3;

    private final PacketService packets;
    private final MastershipService mastership;
    private final Readings readings;
    private final Supplier<Settings> settings;
    private final Supplier<Map<Host, Set<Ip4Address>>> learnt;
    private final PacketProcessor processor = this::received;
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, groupedThreads("onos/snr", "addresses", LOG), new ThreadPoolExecutor.DiscardPolicy());

    /** The questions in a row that each claim with a rival has left unanswered. */
    private final Map<Claim, Integer> unanswered = new HashMap<>();

    /** @param learnt the addresses of the sites' hosts that have no configured one */
    public AddressChecker(
            PacketService packets,
            MastershipService mastership,
            Readings readings,
            Supplier<Settings> settings,
            Supplier<Map<Host, Set<Ip4Address>>> learnt) {
        this.packets = packets;
        this.mastership = mastership;
        this.readings = readings;
        this.settings = settings;
        this.learnt = learnt;
        packets.addProcessor(processor, PacketProcessor.director(0));
        thread.execute(this::round);
    }

    private void round() {
        try {
            check();
        } catch (RuntimeException | Error e) {
            LOG.warn("The hosts' addresses could not be checked: {}", e.toString());
        }
        thread.schedule(this::round, settings.get().probeInterval().toMillis(), TimeUnit.MILLISECONDS);
    }

    private void check() {
        Map<Claim, Host> claims = new HashMap<>();
        learnt.get()
                .forEach((host, ips) -> ips.stream()
                        .filter(ip -> !readings.isGivenUp(host.id(), ip))
                        .forEach(ip -> claims.put(new Claim(host.id(), ip), host)));
        Map<Object, Integer> counts = new HashMap<>();
        claims.keySet()
                .forEach(claim -> List.of(claim.host, claim.ip).forEach(part -> counts.merge(part, 1, Integer::sum)));
        claims.keySet().removeIf(claim -> counts.get(claim.host) == 1 && counts.get(claim.ip) == 1);
        unanswered.keySet().retainAll(claims.keySet());
        Map<Claim, Integer> before = Map.copyOf(unanswered);
        claims.forEach((claim, host) -> {
            int missed = before.getOrDefault(claim, 0);
            if (host.locations().stream().noneMatch(at -> mastership.isLocalMaster(at.deviceId()))) {
                return;
            }
            if (missed < QUESTIONS) {
                unanswered.put(claim, missed + 1);
                ask(host, claim.ip);
            } else if (claims.keySet().stream()
                    .anyMatch(other -> other.rivals(claim)
                            // Another node hears the answers of a host on its own switch, so such a rival is believed.
                            && before.getOrDefault(other, other.host.equals(claim.host) ? 1 : 0) == 0)) {
                readings.reportAddress(claim.host, claim.ip, true);
            }
        });
    }

    /** The question comes from no address, so it changes no host's table of neighbours. */
    private void ask(Host host, Ip4Address ip) {
        Ethernet question = ARP.buildArpRequest(
                ASKER.toBytes(),
                Ip4Address.ZERO.toOctets(),
                MacAddress.ZERO.toBytes(),
                ip.toOctets(),
                host.mac().toBytes(),
                host.vlan().toShort());
        packets.emit(new DefaultOutboundPacket(
                host.location().deviceId(),
                DefaultTrafficTreatment.builder()
                        .setOutput(host.location().port())
                        .build(),
                ByteBuffer.wrap(question.serialize())));
    }

    private void received(PacketContext context) {
        Ethernet frame = context.inPacket().parsed();
        if (frame == null || !(frame.getPayload() instanceof ARP)) {
            return;
        }
        if (ASKER.equals(frame.getDestinationMAC())) {
            context.block();
        }
        Claim claim = new Claim(
                HostId.hostId(frame.getSourceMAC(), VlanId.vlanId(frame.getVlanID())),
                Ip4Address.valueOf(((ARP) frame.getPayload()).getSenderProtocolAddress()));
        if (!claim.ip.isZero()) {
            thread.execute(() -> heard(claim));
        }
    }

    private void heard(Claim claim) {
        if (unanswered.getOrDefault(claim, QUESTIONS) >= QUESTIONS) {
            // What its rivals missed while it was silent too says nothing.
            unanswered.replaceAll((other, missed) -> other.rivals(claim) ? 1 : missed);
        }
        unanswered.replace(claim, 0);
        readings.reportAddress(claim.host, claim.ip, false);
    }

    @Override
    public void close() {
        packets.removeProcessor(processor);
        thread.shutdownNow();
    }

    /** That a host has an address. */
    private static final class Claim {
        private final HostId host;
        private final Ip4Address ip;

        Claim(HostId host, Ip4Address ip) {
            this.host = host;
            this.ip = ip;
        }

        boolean rivals(Claim other) {
            return host.equals(other.host) != ip.equals(other.ip);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Claim && host.equals(((Claim) other).host) && ip.equals(((Claim) other).ip);
        }

        @Override
        public int hashCode() {
            return Objects.hash(host, ip);
        }
    }
}
