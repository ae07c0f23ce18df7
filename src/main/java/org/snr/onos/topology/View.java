package org.snr.onos.topology;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onlab.packet.Ip4Address;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Value;
import org.snr.onos.Endpoint;

/** The controller's network at one moment. */
public final class View {
    private final Network network;
    private final Map<String, Value> loads;
    private final Map<String, LocatedSite> sites;
    private final SwitchMap switches;
    private final Optional<String> ambiguity;

    View(
            Network network,
            Map<String, Value> loads,
            Map<String, LocatedSite> sites,
            SwitchMap switches,
            Optional<String> ambiguity) {
        this.switches = switches;
        this.network = network;
        this.loads = loads;
        this.sites = sites;
        this.ambiguity = ambiguity;
    }

    /** The working links at their full capacity, and the sites with all their slots. */
    public Network network() {
        return network;
    }

    /** The measured traffic in Mbit/s on each link that is not idle. */
    public Map<String, Value> loads() {
        return loads;
    }

    public SwitchMap switches() {
        return switches;
    }

    /** The site that has this address now. */
    public Optional<String> holder(Ip4Address ip) {
        return sites.keySet().stream()
                .filter(site ->
                        endpoint(site).filter(host -> host.ip().equals(ip)).isPresent())
                .findFirst();
    }

    /** The site's host, unless there is a {@linkplain #problem problem} with it. */
    public Optional<Endpoint> endpoint(String site) {
        return Optional.ofNullable(sites.get(site)).map(located -> located.endpoint);
    }

    /** Why traffic cannot be steered to this node, as a whole sentence. */
    public Optional<String> problem(String site) {
        LocatedSite located = sites.get(site);
        return located == null
                ? Optional.of(site + " is not a site with a host")
                : Optional.ofNullable(located.problem);
    }

    /** All that keeps sites from being used. */
    public List<String> problems() {
        return Stream.of(
                        ambiguity.stream(),
                        sites.keySet().stream().flatMap(site -> problem(site).stream()),
                        switches.problems())
                .flatMap(problems -> problems)
                .collect(Collectors.toList());
    }

    /** Refuses to plan while it is unclear which hosts are the sites. Repairs go on regardless. */
    public void requireClearSites() {
        ambiguity.ifPresent(cause -> {
            throw new BadInputException(cause);
        });
    }
}
