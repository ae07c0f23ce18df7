package org.snr.engine.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.snr.engine.spec.SiteHost;

/** The connections of one piece of work, and the threads that use them side by side. */
public final class Hosts implements AutoCloseable {
    private static final int AT_ONCE = 64;
    private static final int FAILURES_TOLD = 3;

    /** Work on one host. */
    public interface Action<T> {
        void on(T item) throws EngineException, InterruptedException;
    }

    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            AT_ONCE, AT_ONCE, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> new Thread(work, "snr-ssh"));
    private final Map<List<Object>, HostShell> shells = new HashMap<>();
    private final Duration limit;
    private TemporaryFolder scratch;

    public Hosts() {
        this(null);
    }

    /** @param limit the longest wait for any one answer; null to wait as long as the cluster allows */
    public Hosts(Duration limit) {
        this.limit = limit;
        // A watch keeps its connections for as long as the job runs.
        threads.allowCoreThreadTimeOut(true);
    }

    /** How long to wait for an answer that is usually given this long. */
    public Duration patience(Duration usual) {
        return limit == null || usual.compareTo(limit) < 0 ? usual : limit;
    }

    /** Gives the hosts that could not be reached another chance. */
    public synchronized void retry() {
        shells.values().forEach(HostShell::retry);
    }

    /** Connects on first use. Sites that are one host share the connection. */
    public synchronized HostShell shell(SiteHost host) throws EngineException, InterruptedException {
        List<Object> key = Arrays.asList(host.name, host.address, host.sshOptions, host.timeout);
        if (threads.isShutdown()) {
            throw new InterruptedException();
        }
        if (!shells.containsKey(key)) {
            try {
                if (scratch == null) {
                    scratch = new TemporaryFolder();
                }
                Path folder = Files.createTempDirectory(scratch.folder, "host");
                shells.put(key, new HostShell(host, folder, this::patience));
            } catch (IOException e) {
                throw new EngineException("cannot make a folder in /tmp: " + e, e);
            }
        }
        return shells.get(key);
    }

    /** Works on the items side by side. It does all of the work, even if some fails, and then reports the failures. */
    public <T> void each(Collection<T> items, Action<T> action) throws EngineException, InterruptedException {
        List<Callable<Void>> tasks = new ArrayList<>();
        items.forEach(item -> tasks.add(() -> {
            action.on(item);
            return null;
        }));
        Set<String> failures = new LinkedHashSet<>();
        for (Future<Void> task : threads.invokeAll(tasks)) {
            try {
                task.get();
            } catch (ExecutionException e) {
                failures.add(Objects.requireNonNullElse(e.getCause().getMessage(), e.getMessage()));
            }
        }
        if (!failures.isEmpty()) {
            List<String> told = failures.stream().limit(FAILURES_TOLD).collect(Collectors.toList());
            if (failures.size() > told.size()) {
                told.add("And " + (failures.size() - told.size()) + " more failures.");
            }
            throw new EngineException(String.join("\n", told));
        }
    }

    @Override
    public synchronized void close() {
        threads.shutdownNow();
        shells.values().forEach(HostShell::close);
        if (scratch != null) {
            scratch.close();
        }
    }
}
