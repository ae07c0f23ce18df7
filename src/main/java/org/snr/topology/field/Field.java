package org.snr.topology.field;

import java.util.List;
import java.util.Map;
import org.snr.network.Criterion;

/** What a column or an attribute can say of a link, with the names and units that people give it. */
public enum Field {
    SOURCE(
            null, "", Map.of(), "source", "from", "src", "origin", "sending", "node1", "site1", "region1", "nodea",
            "sitea", "regiona", "aend"),
    TARGET(
            null,
            "",
            Map.of(),
            "target",
            "to",
            "dst",
            "destination",
            "dest",
            "receiving",
            "node2",
            "site2",
            "region2",
            "nodeb",
            "siteb",
            "regionb",
            "bend",
            "zend"),
    DIRECTED(null, "", Map.of(), "directed"),
    /** Tells parallel links apart in a table, where rows for one pair are otherwise samples. */
    PARALLEL(null, "", Map.of(), "link", "linkid", "parallel"),
    MEASURED_AT(null, "", Map.of(), "measuredat"),
    // Where a link has several of the next three, the first counts.
    DELAY(
            Criterion.DELAY,
            "one-way delay in ms",
            Units.TIME,
            "onewaydelay",
            "onewaylatency",
            "oneway",
            "delay",
            "latency"),
    ROUND_TRIP(Criterion.DELAY, "round trips in ms", Units.TIME, "roundtriptime", "roundtrip", "rtt", "ping"),
    LENGTH(Criterion.DELAY, "km", Units.LENGTH, "distance", "dist", "length"),
    BANDWIDTH(Criterion.BANDWIDTH, "Mbit/s", Units.RATE, "bandwidth", "bw", "capacity", "throughput", "speed"),
    COST(Criterion.COST, "$/GB", Units.PRICE, "cost", "price", "egresscost", "egressprice");

    /** Null for a field that is no amount. */
    public final Criterion criterion;
    /** How an amount without a unit is read. */
    public final String usualUnit;
    /** What each unit is worth in the usual one. */
    public final Map<String, Double> units;
    /** Lower case, without spaces or punctuation. */
    public final List<String> names;

    Field(Criterion criterion, String usualUnit, Map<String, Double> units, String... names) {
        this.criterion = criterion;
        this.usualUnit = usualUnit;
        this.units = units;
        this.names = List.of(names);
    }

    boolean isEnd() {
        return this == SOURCE || this == TARGET;
    }

    /** The name under which every format is written. */
    public static String key(Criterion criterion) {
        return criterion == Criterion.DELAY
                ? "delay_ms"
                : criterion == Criterion.COST ? "cost_per_gb" : "bandwidth_mbps";
    }
}
