package org.snr.storm;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.topology.TopologyFile;
import org.snr.topology.json.NodeLinkJson;

/**
 * The last good view of the network, from the controller or a file. A thread of its own refreshes it and sends the
 * {@link Reports}, so Nimbus never waits for either.
 */
final class NetworkFeed implements AutoCloseable {
    static final String FILE = "snr.topology.file";

    private static final Logger LOG = LoggerFactory.getLogger(NetworkFeed.class);
    private static final String STORED = "network";
    private static final double DEFAULT_REFRESH_SECS = 5;

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(job -> {
        Thread own = new Thread(job, "snr-network");
        own.setDaemon(true);
        return own;
    });
    private final Memory memory;
    private final Path file;
    private final Controller controller;
    private final Reports reports;
    private volatile Network network;
    private volatile String trouble;

    /** @throws BadInputException if Nimbus's settings are wrong */
    NetworkFeed(StormSettings nimbus, Memory memory) {
        this.memory = memory;
        file = nimbus.text(FILE).map(Path::of).orElse(null);
        controller = nimbus.text(Controller.URL).isPresent() ? new Controller(nimbus) : null;
        if (file != null && controller != null) {
            throw new BadInputException("set " + Controller.URL + " or " + FILE + ", not both");
        }
        reports = new Reports(nimbus, memory, controller, () -> thread.execute(this::refresh));
        if (file == null && controller == null) {
            trouble = "Set " + Controller.URL + " or " + FILE + " on Nimbus";
            return;
        }
        try {
            network = memory.read(STORED).map(NodeLinkJson::read).orElse(null);
        } catch (BadInputException e) {
            LOG.warn("Ignoring the stored network: {}", e.getMessage());
        }
        long periodMs = Math.max(1, (long) (1000 * nimbus.number("snr.refresh.secs", DEFAULT_REFRESH_SECS)));
        thread.scheduleWithFixedDelay(this::refresh, 0, periodMs, TimeUnit.MILLISECONDS);
    }

    private void refresh() {
        String lead = network == null ? "Cannot read the network: " : "Using the last view of the network: ";
        try {
            Network fresh = file == null ? fetch() : TopologyFile.read(file);
            network = fresh;
            memory.write(STORED, NodeLinkJson.write(fresh));
            lead = "Cannot report to the controller: ";
            reports.send(fresh);
            trouble = null;
        } catch (IOException | RuntimeException e) {
            String text = lead + (e instanceof BadInputException ? e.getMessage() : e.toString());
            if (!text.equals(trouble)) {
                LOG.warn(text);
            }
            trouble = text;
            reports.doubt();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Network fetch() throws IOException, InterruptedException {
        JsonNode json = controller.call("GET", "network", null);
        if (json.path("links").size() == 0) {
            throw new BadInputException("the controller knows no link yet");
        }
        return NodeLinkJson.read(json);
    }

    Optional<Network> network() {
        return Optional.ofNullable(network);
    }

    /** Why the view is stale or missing. */
    Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    Reports reports() {
        return reports;
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
