package org.snr.onos.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.Duration;
import java.util.Optional;
import org.snr.json.JsonFields;

/** How the app steers, measures and heals. */
public final class Settings {
    public static final Settings DEFAULTS = new Settings(JsonNodeFactory.instance.objectNode());

    /** The app's guards lie one lower, and must outrank intents at 100, and {@code fwd} at 10. */
    private static final int LEAST_PRIORITY = 102;

    /** Far below the ACL app, whose rules count down from 30000. */
    private static final int DEFAULT_PRIORITY = 10_000;

    private static final int DAY_MS = 86_400_000;

    private final int priority;
    private final Duration confirmTimeout;
    private final Duration drainTime;
    private final Duration discoveryTime;
    private final Duration rerouteHoldDown;
    private final Duration probeInterval;
    private final int maxProbesPerSecond;
    private final int clearGainPercent;
    private final int maxPlacements;
    private final boolean failover;

    Settings(JsonNode json) {
        JsonFields fields = ParsedConfig.fields(
                "settings",
                json,
                "priority",
                "confirmTimeoutMs",
                "drainMs",
                "discoveryMs",
                "rerouteHoldDownMs",
                "probeIntervalMs",
                "maxProbesPerSecond",
                "clearGainPercent",
                "maxPlacements",
                "failover");
        priority = fields.whole("priority", 1, 65_535).orElse(DEFAULT_PRIORITY);
        confirmTimeout =
                Duration.ofMillis(fields.whole("confirmTimeoutMs", 10, 60_000).orElse(10_000));
        drainTime = Duration.ofMillis(fields.whole("drainMs", 0, DAY_MS).orElse(2_000));
        discoveryTime = Duration.ofMillis(fields.whole("discoveryMs", 0, DAY_MS).orElse(20_000));
        rerouteHoldDown =
                Duration.ofMillis(fields.whole("rerouteHoldDownMs", 0, DAY_MS).orElse(15_000));
        probeInterval =
                Duration.ofMillis(fields.whole("probeIntervalMs", 20, DAY_MS).orElse(1_000));
        maxProbesPerSecond = fields.whole("maxProbesPerSecond", 0, 10_000).orElse(500);
        clearGainPercent = fields.whole("clearGainPercent", 1, 99).orElse(10);
        maxPlacements = fields.whole("maxPlacements", 1, 100_000).orElse(250);
        failover = fields.flag("failover").orElse(true);
    }

    /** That of the routes' rules. A stored value that cannot work gives way to the default. */
    public int priority() {
        return priority < LEAST_PRIORITY ? DEFAULT_PRIORITY : priority;
    }

    /** Why the configured priority is not used. */
    Optional<String> objection() {
        return priority >= LEAST_PRIORITY
                ? Optional.empty()
                : Optional.of("settings: priority " + priority + " cannot work: below " + LEAST_PRIORITY
                        + ", intents or fwd would carry the traffic off its routes");
    }

    /** Whether the switches get a way round each link ahead of time. */
    public boolean failover() {
        return failover;
    }

    public int maxPlacements() {
        return maxPlacements;
    }

    /** How long a switch has to confirm a rule. */
    public Duration confirmTimeout() {
        return confirmTimeout;
    }

    /** How long a replaced route's rules stay, for the packets that are still on it. */
    public Duration drainTime() {
        return drainTime;
    }

    /** How long after a start a link that has not been seen yet is not taken to be down. */
    public Duration discoveryTime() {
        return discoveryTime;
    }

    /** How long a better route must stay better before traffic moves to it. */
    public Duration rerouteHoldDown() {
        return rerouteHoldDown;
    }

    public Duration probeInterval() {
        return probeInterval;
    }

    /** The most probes that one controller node sends; 0 sends none. */
    public int maxProbesPerSecond() {
        return maxProbesPerSecond;
    }

    /** The fraction by which another route or placement must be better to count as clearly better. */
    public double clearGain() {
        return clearGainPercent / 100.0;
    }
}
