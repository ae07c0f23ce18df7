package org.snr.onos.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.Duration;

/** How the app steers, measures and heals. */
public final class Settings {
    public static final Settings DEFAULTS = new Settings(JsonNodeFactory.instance.objectNode());

    private static final int DAY_MS = 86_400_000;

    private final int priority;
    private final Duration confirmTimeout;
    private final Duration drainTime;
    private final Duration discoveryTime;
    private final Duration rerouteHoldDown;
    private final Duration probeInterval;
    private final int maxProbesPerSecond;
    private final int clearGainPercent;

    Settings(JsonNode json) {
        Fields fields = new Fields(
                "settings",
                json,
                "priority",
                "confirmTimeoutMs",
                "drainMs",
                "discoveryMs",
                "rerouteHoldDownMs",
                "probeIntervalMs",
                "maxProbesPerSecond",
                "clearGainPercent");
        priority = fields.whole("priority", 1, 65_535).orElse(50_000);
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
    }

    public int priority() {
        return priority;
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
