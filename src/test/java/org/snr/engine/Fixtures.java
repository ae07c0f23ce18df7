package org.snr.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.snr.engine.journal.Journal;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;
import org.snr.json.Json;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.placement.Placement;
import org.snr.placement.Route;
import org.snr.placement.Weights;

/** Clusters, placements and journals for this package's tests. */
final class Fixtures {
    private Fixtures() {}

    /** A journal in memory. */
    static class Memory implements Journal {
        private volatile ObjectNode contents = Json.mapper().createObjectNode();

        @Override
        public ObjectNode read() {
            return contents.deepCopy();
        }

        @Override
        public void write(ObjectNode changed) {
            contents = changed.deepCopy();
        }

        Report report() {
            return Report.of(contents);
        }
    }

    /** JSON written with single quotes. */
    static JsonNode json(String format, Object... values) {
        try {
            return Json.mapper().readTree(String.format(format.replace('\'', '"'), values));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Cluster cluster(String format, Object... values) {
        return Cluster.parse("prod", json(format, values));
    }

    static Link link(String from, String to, double delayMs, double bandwidthMbps) {
        return Link.of(from + ">" + to, from, to)
                .with(Criterion.DELAY, Value.of(delayMs, Origin.FILE))
                .with(Criterion.BANDWIDTH, Value.of(bandwidthMbps, Origin.FILE));
    }

    /** Workers that equal links join, the first of them the master. */
    static Placement placement(double delayMs, double bandwidthMbps, String... workers) {
        List<Route> routes = new ArrayList<>();
        for (String from : workers) {
            for (String to : workers) {
                if (!from.equals(to)) {
                    routes.add(Route.along(List.of(link(from, to, delayMs, bandwidthMbps))));
                }
            }
        }
        return Placement.builder()
                .strategy("optimal")
                .weights(Weights.only(Criterion.DELAY))
                .master(workers[0])
                .workers(List.of(workers))
                .routes(routes)
                .build();
    }

    static Notice notice(
            Notice.Event event,
            long sequence,
            Cluster cluster,
            Job job,
            Placement placement,
            Map<String, String> sites) {
        return new Notice(
                event,
                sequence,
                "etl",
                "",
                cluster,
                job,
                placement,
                sites,
                json("{'master': '%s'}", placement.master()));
    }
}
