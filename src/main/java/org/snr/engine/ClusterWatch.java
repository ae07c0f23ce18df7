package org.snr.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.ChangePhase;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.JobPhase;
import org.snr.engine.journal.Journal;
import org.snr.engine.journal.JournalFormat;
import org.snr.engine.journal.Progress;
import org.snr.engine.spec.SiteHost;

/**
 * Looks at one placement's engine again and again, over connections that stay open. It also does what no host can do
 * for itself: it starts the daemons of a host that has rebooted, and stops those left behind on one that has returned.
 */
public final class ClusterWatch implements AutoCloseable {
    /** With a pause between looks, a host that has fallen silent is then reported within 15 s. */
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private final Hosts hosts = new Hosts(PATIENCE);
    private long lookedAtNanos = System.nanoTime();

    /** Empty if nothing is deployed, or a change is under way. */
    public Optional<ClusterHealth> look(Journal journal) throws InterruptedException {
        Progress progress = JournalFormat.read(journal.read());
        if (progress.current == null || progress.phase() != ChangePhase.STEADY) {
            return Optional.empty();
        }
        hosts.retry();
        // A look can hang on a master for longer than a daemon takes to crash and return.
        Duration unwatched = Duration.ofNanos(System.nanoTime() - lookedAtNanos);
        lookedAtNanos = System.nanoTime();
        ClusterHealth health = new ClusterHealth(progress, hosts, true, unwatched);
        if (health.hasFinished() && progress.run.phase() == JobPhase.RUNNING) {
            // An external master forgets in time that the job has ended well.
            progress.enter(JobPhase.FINISHED);
            journal.write(JournalFormat.write(progress));
        }
        return Optional.of(health);
    }

    /** The sites that have daemons, by the journal, and whose hosts do not answer. */
    Set<String> silentSites(Progress progress) throws InterruptedException {
        Map<String, SiteHost> sites = new HashMap<>();
        Stream.concat(progress.toStop.stream(), Stream.ofNullable(progress.current))
                .forEach(owner -> owner.servers().forEach(daemon -> sites.put(daemon.site, owner.host(daemon))));
        Set<String> silent = ConcurrentHashMap.newKeySet();
        silent.addAll(sites.keySet());
        try {
            hosts.each(sites.values(), host -> {
                hosts.shell(host).run("true\n");
                silent.remove(host.site);
            });
            return Set.of();
        } catch (EngineException some) {
            // Where none answers, the fault is likelier to be here, and the change will name it.
            return silent.size() == sites.size() ? Set.of() : silent;
        }
    }

    /** Stops what a change could not, as far as the hosts answer by now. It may take long, so it is apart from a look. */
    public void stopLeftovers(Journal journal) throws InterruptedException {
        Progress progress = JournalFormat.read(journal.read());
        List<Deployment> left = new ArrayList<>(progress.toStop);
        left.removeIf(entry -> progress.current != null && progress.current.daemons.containsAll(entry.daemons));
        if (left.isEmpty() || progress.phase() != ChangePhase.STEADY) {
            return;
        }
        try (Hosts patient = new Hosts()) {
            patient.each(left, entry -> {
                entry.process(entry.daemons.get(0), patient).stop();
                strikeOff(entry, journal);
            });
        } catch (EngineException stillAway) {
            // The report lists them, and the next call tries again.
            return;
        }
    }

    /** A journal that is in use is left alone: its writer would have to start again. */
    private synchronized void strikeOff(Deployment stopped, Journal journal) {
        Progress progress = JournalFormat.read(journal.read());
        if (progress.state != Progress.State.RUNNING) {
            progress.toStop.removeIf(entry -> entry.daemons.equals(stopped.daemons));
            journal.write(JournalFormat.write(progress));
        }
    }

    @Override
    public void close() {
        hosts.close();
    }
}
