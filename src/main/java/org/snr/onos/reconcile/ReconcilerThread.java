package org.snr.onos.reconcile;

import static org.onlab.util.Tools.groupedThreads;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.onos.ControllerClock;

/** The reconciler's one thread. It runs the tasks handed to it and then one pass, so a burst of events costs one. */
public final class ReconcilerThread implements Executor, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ReconcilerThread.class);
    private static final long RETRY_MS = 1_000;
    private static final long STOP_WAIT_MS = 10_000;

    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final Semaphore wakeUps = new Semaphore(0);
    final ControllerClock clock;
    private volatile boolean stopped;
    private final AtomicBoolean networkChanged = new AtomicBoolean();
    private Thread thread;

    public ReconcilerThread(ControllerClock clock) {
        this.clock = clock;
    }

    /** @param pass gives the most milliseconds until it must run again */
    void start(LongSupplier pass) {
        thread = groupedThreads("onos/snr", "reconciler", LOG).newThread(() -> run(pass));
        thread.start();
    }

    private void run(LongSupplier pass) {
        try {
            while (!stopped) {
                wakeUps.drainPermits();
                for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
                    try {
                        task.run();
                    } catch (RuntimeException | Error e) {
                        LOG.error("A task of the reconciler failed", e);
                    }
                }
                clock.await(wakeUps, attempt(pass));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** This node would go on leading without its thread, so nothing may end that: not even running out of memory. */
    private static long attempt(LongSupplier pass) {
        try {
            return pass.getAsLong();
        } catch (RuntimeException | Error e) {
            LOG.error("The reconciler starts again from what is stored", e);
            return RETRY_MS;
        }
    }

    public void wake() {
        wakeUps.release();
    }

    /** Says, from any thread, that routes may have broken. */
    public void networkChanged() {
        networkChanged.set(true);
        wake();
    }

    /** Whether that has been said since the last call. Read the network after it, not before. */
    boolean takeNetworkChange() {
        return networkChanged.getAndSet(false);
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        wake();
    }

    /** Lets the pass that is under way finish. */
    @Override
    public void close() {
        stopped = true;
        wake();
        try {
            thread.join(STOP_WAIT_MS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.interrupt();
    }
}
