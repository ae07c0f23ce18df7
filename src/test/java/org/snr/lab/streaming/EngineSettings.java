package org.snr.lab.streaming;

import java.util.Map;
import org.snr.lab.engines.Engine;

/** What every run changes from an engine's stock settings, so that it fits on one machine and starts soon. */
final class EngineSettings {
    private EngineSettings() {}

    static Map<String, Object> of(Engine engine, Experiment experiment) {
        switch (engine) {
            case FLINK:
                return Map.of(
                        "jobmanager.memory.process.size",
                        "700m",
                        "taskmanager.memory.process.size",
                        experiment.memoryMb + "m",
                        "env.java.opts.taskmanager",
                        experiment.javaOptions,
                        "cluster.registration.error-delay",
                        "500 ms");
            case STORM:
                return Map.of(
                        "topology.worker.childopts", "-Xmx" + experiment.memoryMb + "m " + experiment.javaOptions,
                        // By default each idle task wakes a thousand times after every tuple, which fills the cores.
                        "topology.bolt.wait.progressive.level2.count", 0,
                        "nimbus.monitor.freq.secs", 1,
                        "supervisor.monitor.frequency.secs", 1,
                        "supervisor.worker.shutdown.sleep.secs", 1,
                        "topology.message.timeout.secs", 2);
            case SPARK:
                return Map.of(
                        "spark.executor.memory",
                        experiment.memoryMb + "m",
                        "spark.executor.extraJavaOptions",
                        experiment.javaOptions,
                        "spark.log.level",
                        "WARN",
                        // Without Hadoop's native library, the default starts dozens of processes for each batch.
                        "spark.sql.streaming.checkpointFileManagerClass",
                        "org.apache.spark.sql.execution.streaming.FileSystemBasedCheckpointFileManager");
            default:
                throw new IllegalArgumentException("the query is not written for " + engine);
        }
    }
}
