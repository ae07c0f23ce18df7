package org.snr.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;

/** The connections of one call to the orchestrator, and the threads that use them side by side. */
final class Hosts implements AutoCloseable {
    private static final int AT_ONCE = 64;
    private static final int FAILURES_TOLD = 3;

    /** Work on one host. */
    interface Action<T> {
        void on(T item) throws EngineException, InterruptedException;
    }

    private final ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE, work -> new Thread(work, "snr-ssh"));
    private final Map<List<Object>, Shell> shells = new HashMap<>();
    private Scratch scratch;

    synchronized Shell shell(Deployment deployment, Daemon daemon) throws EngineException, InterruptedException {
        Site site = deployment.site(daemon);
        List<Object> key = List.of(deployment.cluster(), site.host, site.address);
        if (threads.isShutdown()) {
            throw new InterruptedException();
        }
        if (!shells.containsKey(key)) {
            try {
                if (scratch == null) {
                    scratch = new Scratch();
                }
                Path folder = Files.createTempDirectory(scratch.folder, "host");
                shells.put(key, new Shell(deployment.cluster(), site, folder));
            } catch (IOException e) {
                throw new EngineException("cannot make a folder in /tmp: " + e, e);
            }
        }
        return shells.get(key);
    }

    /** Does all of the work, even if some fails, and then reports the failures. */
    <T> void each(Collection<T> items, Action<T> action) throws EngineException, InterruptedException {
        List<Callable<Void>> tasks = new ArrayList<>();
        for (T item : items) {
            tasks.add(() -> {
                action.on(item);
                return null;
            });
        }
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
        shells.values().forEach(Shell::close);
        if (scratch != null) {
            scratch.close();
        }
    }
}
