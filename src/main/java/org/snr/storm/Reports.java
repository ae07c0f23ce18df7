package org.snr.storm;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.api.AssignmentJson;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.Request;
import org.snr.spanedge.Assignment;
import org.snr.spanedge.tasks.Sites;

/**
 * Tells the controller what to steer: each topology's connections, and Nimbus's own with every site, which must work
 * before a supervisor can register. Nimbus's thread says what is wanted; the feed's thread sends until it is accepted.
 */
final class Reports {
    static final String NIMBUS_SITE = "snr.nimbus.site";
    static final String SERVICE_SITES = "snr.service.sites";

    private static final Logger LOG = LoggerFactory.getLogger(Reports.class);
    private static final String STORED = "reported";
    private static final int LONGEST_ID = 58;

    private final Memory memory;
    private final Controller controller;
    private final Runnable sendSoon;
    private final List<String> services = new ArrayList<>();
    private final Map<String, Assignment> wanted = new ConcurrentHashMap<>();
    private final Map<String, String> troubles = new ConcurrentHashMap<>();
    /** Null until Nimbus leads and has said which topologies exist. */
    private volatile Set<String> live;

    private volatile Set<String> supervisorSites = Set.of();
    private final Map<String, Assignment> accepted = new HashMap<>();
    private final Map<String, Assignment> givenWay = new HashMap<>();
    /** What the controller may hold, from before a restart too. */
    private final Set<String> reported = new TreeSet<>();

    /** @param controller null where there is none */
    Reports(StormSettings nimbus, Memory memory, Controller controller, Runnable sendSoon) {
        this.memory = memory;
        this.controller = controller;
        this.sendSoon = sendSoon;
        if (controller != null) {
            services.add(nimbus.text(NIMBUS_SITE)
                    .orElseThrow(() -> new BadInputException(
                            Controller.URL + " needs " + NIMBUS_SITE + ", the site that Nimbus runs at")));
            services.addAll(nimbus.texts(SERVICE_SITES));
            memory.read(STORED).ifPresent(names -> names.forEach(name -> reported.add(name.asText())));
        }
    }

    private static String name(String id) {
        String plain = id.replaceAll("[^A-Za-z0-9_.-]", "_");
        // A topology's id ends in a counter and a time, which tell it from every other.
        return "storm-" + plain.substring(Math.max(0, plain.length() - LONGEST_ID));
    }

    void put(String topologyId, Assignment assignment) {
        Assignment before = wanted.put(name(topologyId), assignment);
        if (controller != null && !assignment.joinsTheSameAs(before)) {
            sendSoon.run();
        }
    }

    void keepOnly(Set<String> topologyIds, Set<String> sitesOfSupervisors) {
        live = topologyIds.stream().map(Reports::name).collect(Collectors.toSet());
        wanted.keySet().retainAll(live);
        supervisorSites = sitesOfSupervisors;
    }

    Optional<String> trouble(String topologyId) {
        return Optional.ofNullable(troubles.get(name(topologyId)))
                .or(() -> services.stream().findFirst().map(site -> troubles.get(name(site))));
    }

    /** The controller was away, and may have come back empty. */
    void doubt() {
        accepted.clear();
    }

    void send(Network network) throws IOException, InterruptedException {
        if (controller == null) {
            return;
        }
        Assignment control = control(network);
        String controlName = name(services.get(0));
        send(controlName, control);
        for (Map.Entry<String, Assignment> entry : wanted.entrySet()) {
            reported.add(entry.getKey());
            memory.write(STORED, Json.strings(reported));
            Assignment assignment = entry.getValue();
            boolean clash = !send(entry.getKey(), assignment);
            // Two sites have one route, and it is the first comer's. A topology's limits outrank Nimbus's shortest way.
            if (clash && !assignment.joinsTheSameAs(givenWay.put(entry.getKey(), assignment))) {
                send(controlName, control.without(assignment.pairs()));
                send(entry.getKey(), assignment);
                send(controlName, control);
            }
        }
        for (String name : List.copyOf(reported)) {
            if (live != null && !live.contains(name)) {
                controller.call("DELETE", "placements/" + name, null);
                accepted.remove(name);
                givenWay.remove(name);
                troubles.remove(name);
                reported.remove(name);
                memory.write(STORED, Json.strings(reported));
            }
        }
    }

    /** False if it clashes with another placement. */
    private boolean send(String name, Assignment assignment) throws InterruptedException {
        if (assignment.joinsTheSameAs(accepted.get(name))) {
            return true;
        }
        accepted.remove(name);
        String trouble;
        boolean clash = false;
        try {
            JsonNode unrouted = controller
                    .call("PUT", "assignments/" + name, AssignmentJson.write(assignment))
                    .path("unrouted");
            if (unrouted.size() == 0) {
                accepted.put(name, assignment);
                troubles.remove(name);
                return true;
            }
            trouble = "The controller has no route for " + unrouted.size() + " pairs, such as " + unrouted.get(0);
        } catch (IOException e) {
            trouble = "Not steered: " + e.getMessage();
            clash = e instanceof Controller.Conflict;
        }
        if (!trouble.equals(troubles.put(name, trouble))) {
            LOG.warn("{}: {}", name, trouble);
        }
        return !clash;
    }

    private Assignment control(Network network) {
        List<String> ends = new ArrayList<>();
        services.forEach(site -> ends.add(network.resolve(site).id()));
        Map<String, Integer> slots = new TreeMap<>();
        ends.forEach(site -> slots.put(site, 0));
        for (Node site : network.sites()) {
            if (site.labels().containsKey(Sites.TIER)
                    || site.labels().containsKey(Sites.SOURCES)
                    || supervisorSites.contains(site.id())
                    || supervisorSites.contains(site.label())) {
                slots.put(site.id(), 0);
            }
        }
        Set<List<String>> pairs = new HashSet<>();
        ends.forEach(end -> slots.keySet().forEach(site -> pairs.add(List.of(site, end))));
        return new Assignment(Request.parse(Map.of()), ends.get(0), slots, pairs, Set.of());
    }
}
