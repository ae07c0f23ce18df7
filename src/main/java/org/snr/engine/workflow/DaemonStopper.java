package org.snr.engine.workflow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.Progress;

/** Stops the daemons that the journal lists for that. What cannot be reached stays on the list. */
final class DaemonStopper {
    private final StepRecorder recorder;
    private final Progress progress;
    private final Hosts hosts;

    DaemonStopper(StepRecorder recorder, Hosts hosts) {
        this.recorder = recorder;
        this.hosts = hosts;
        progress = recorder.progress;
    }

    void list(Deployment owner, Daemon daemon) {
        if (!isListed(daemon)) {
            progress.toStop.add(owner.only(daemon));
        }
    }

    boolean isListed(Daemon daemon) {
        return progress.toStop.stream().anyMatch(entry -> entry.daemons.contains(daemon));
    }

    /** Stops the daemons that only the old deployment has. A dead host must not block a move: it is reported. */
    String retire(String step, Deployment old, Deployment kept) throws InterruptedException {
        old.serversNotIn(kept).forEach(daemon -> list(old, daemon));
        // A master that was given up still has its job, so it is never taken back as it is.
        progress.toStop.removeIf(entry ->
                kept != null && kept.daemons.containsAll(entry.daemons) && entry.daemons.get(0).role != Role.MASTER);
        try {
            stopListed(step);
            return "";
        } catch (EngineException e) {
            return e.getMessage();
        }
    }

    void stopListed(String step) throws EngineException, InterruptedException {
        if (!progress.toStop.isEmpty()) {
            recorder.step(step, this::stop);
        }
    }

    private String stop() throws EngineException, InterruptedException {
        List<Deployment> stopped = Collections.synchronizedList(new ArrayList<>());
        List<String> failures = new ArrayList<>();
        // Workers go before their master, which they would otherwise spend their shutdown looking for.
        for (List<Role> roles :
                List.of(List.of(Role.CLIENT, Role.WORKER), List.of(Role.MASTER), List.of(Role.ZOOKEEPER))) {
            List<Deployment> batch = new ArrayList<>(progress.toStop);
            batch.removeIf(entry -> !roles.contains(entry.daemons.get(0).role));
            try {
                hosts.each(batch, entry -> {
                    entry.process(entry.daemons.get(0), hosts).stop();
                    stopped.add(entry);
                });
            } catch (EngineException e) {
                failures.add(e.getMessage());
            }
        }
        progress.toStop.removeAll(stopped);
        if (!failures.isEmpty()) {
            throw new EngineException(failures.get(0) + "\nWhat runs there stays on record, and the next change or"
                    + " removal tries again.");
        }
        return stopped.size() + " stopped";
    }
}
