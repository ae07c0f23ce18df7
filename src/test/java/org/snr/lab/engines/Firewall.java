package org.snr.lab.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.snr.lab.Host;

/** What stands before a real host, made with nftables in a lab host's own namespace. */
final class Firewall {
    private static final String PRIVATE_NETWORK = "192.168.77.";
    private static final int SHIFTS = 12;

    private Firewall() {}

    static String privateAddress(Host host) {
        return PRIVATE_NETWORK + host.ip().substring(host.ip().lastIndexOf('.') + 1);
    }

    /** Sends all but SSH for the site's address on to a private one, to which no other host has a route. */
    static void translate(Host host) {
        host.run("ip", "address", "add", privateAddress(host) + "/32", "dev", "lo")
                .succeeded();
        String rule = "ip daddr " + host.ip() + " tcp dport != 22 dnat to " + privateAddress(host) + "; }; ";
        nft(
                host,
                "table ip translate { chain in { type nat hook prerouting priority -100; " + rule
                        + "chain own { type nat hook output priority -100; " + rule + "}");
    }

    /** Drops connections from the WAN, but to the ports that a dry run lists and those whole thousands above them. */
    static void allowOnly(Host host, String dryRuns) {
        Set<Integer> ports = new TreeSet<>();
        dryRuns.lines()
                .filter(line -> line.matches("#   \\w+ \\(.*"))
                .forEach(line -> Pattern.compile("(\\d+)(?:-(\\d+))? \\(")
                        .matcher(line)
                        .results()
                        .forEach(range -> IntStream.rangeClosed(
                                        Integer.parseInt(range.group(1)),
                                        Integer.parseInt(range.group(range.group(2) == null ? 1 : 2)))
                                .forEach(port ->
                                        IntStream.range(0, SHIFTS).forEach(shift -> ports.add(port + 1000 * shift)))));
        assertThat(ports).isNotEmpty();
        nft(
                host,
                "table ip firewall { chain in { type filter hook input priority 0; iifname \"" + host.name()
                        + "-eth0\" tcp flags & (syn | ack) == syn tcp dport != "
                        + ports.toString().replace('[', '{').replace(']', '}') + " drop; }; }");
    }

    /** The host's processes run on, and no packet reaches or leaves them. */
    static void cutOff(Host host) {
        nft(
                host,
                "table ip cut { chain in { type filter hook input priority 0; iifname != lo drop; }; "
                        + "chain out { type filter hook output priority 0; oifname != lo drop; }; }");
    }

    static void reconnect(Host host) {
        nft(host, "delete table ip cut");
    }

    private static void nft(Host host, String rules) {
        host.run("nft", rules).succeeded();
    }
}
