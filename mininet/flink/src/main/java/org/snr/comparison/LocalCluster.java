package org.snr.comparison;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.executiongraph.AccessExecutionVertex;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.function.RunnableWithException;

/** Flink in this process, on loopback. Its one task manager has the resources of three sites. */
final class LocalCluster {
    static final List<String> SITES = List.of("a", "b", "c");
    static final long MANAGED_BYTES = 96 << 20;
    static final Path WORK = Path.of(System.getProperty("java.io.tmpdir"));

    private static final long PATIENCE_SECONDS = 120;

    private final MiniCluster flink;
    private final Set<JobID> known = new HashSet<>();

    @SuppressWarnings("try")
    private static final class Context extends StreamExecutionEnvironment {
        static void set(Configuration given) {
            initializeContextEnvironment(own -> {
                Configuration all = new Configuration(given);
                all.addAll(own);
                return new StreamExecutionEnvironment(all);
            });
        }
    }

    LocalCluster() throws Exception {
        Configuration settings = Configuration.fromMap(Map.of(
                "rest.bind-address", "127.0.0.1",
                "rest.bind-port", "0",
                "jobmanager.bind-host", "127.0.0.1",
                "taskmanager.bind-host", "127.0.0.1",
                "taskmanager.memory.managed.size", 8 * MANAGED_BYTES + " b",
                "slotmanager.requirement-check.delay", "0 ms",
                "external-resources", String.join(";", SITES)));
        SITES.forEach(site -> settings.setString("external-resource." + site + ".amount", "100"));
        flink = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setNumSlotsPerTaskManager(8)
                .build());
        flink.start();
    }

    /** Runs a main method as Flink's client would. */
    void enter(int parallelism, String savepoint, RunnableWithException main) throws Exception {
        Configuration settings = Configuration.fromMap(Map.of(
                "execution.target", "remote",
                "rest.address", "127.0.0.1",
                "rest.port", "" + flink.getRestAddress().get().getPort(),
                "parallelism.default", "" + parallelism,
                "execution.buffer-timeout.interval", "0 ms"));
        if (savepoint != null) {
            settings.setString("execution.state-recovery.path", savepoint);
        }
        Context.set(settings);
        main.run();
    }

    /** The job that was just submitted, once all of its tasks run. */
    JobID awaitNewJob() throws Exception {
        JobID job = flink.listJobs().get().stream()
                .map(status -> status.getJobId())
                .filter(known::add)
                .findAny()
                .orElseThrow();
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (!runs(flink.getArchivedExecutionGraph(job).get())) {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException("the job does not start");
            }
            Thread.sleep(20);
        }
        // A task that runs may still be waiting to ask again for an input. A checkpoint has passed through them all.
        flink.triggerCheckpoint(job).get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        Quiet.await();
        return job;
    }

    private static boolean runs(AccessExecutionGraph job) {
        if (job.getFailureInfo() != null) {
            throw new IllegalStateException(job.getFailureInfo().getExceptionAsString());
        }
        boolean all = !job.getAllVertices().isEmpty();
        for (AccessExecutionVertex task : job.getAllExecutionVertices()) {
            all &= task.getExecutionState() == ExecutionState.RUNNING;
        }
        return all;
    }

    String stopWithSavepoint(JobID job) throws Exception {
        String saved = flink.stopWithSavepoint(job, WORK.toUri().toString(), false, SavepointFormatType.CANONICAL)
                .get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        awaitEnd(job);
        return saved;
    }

    void awaitEnd(JobID job) throws Exception {
        flink.requestJobResult(job)
                .get(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .toJobExecutionResult(getClass().getClassLoader());
    }
}
