package org.snr.flink;

import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** What a job gets when it asks for its environment. It shows the finished graph to SNR, and then submits as Flink would. */
@SuppressWarnings("try") // Flink's close method is declared to throw any exception.
final class InterceptingEnvironment extends StreamExecutionEnvironment {
    private final StreamExecutionEnvironment submitter;
    private final Consumer<StreamGraph> beforeSubmitting;

    private InterceptingEnvironment(
            Configuration settings, StreamExecutionEnvironment submitter, Consumer<StreamGraph> beforeSubmitting) {
        super(settings, Thread.currentThread().getContextClassLoader());
        this.submitter = submitter;
        this.beforeSubmitting = beforeSubmitting;
    }

    /** Takes the place of the present context, until Flink resets that after the main method. */
    static void install(Consumer<StreamGraph> beforeSubmitting) {
        StreamExecutionEnvironment submitter = getExecutionEnvironment();
        Configuration given = settingsOf(submitter);
        initializeContextEnvironment(own -> {
            Configuration settings = new Configuration(given);
            settings.addAll(own);
            return new InterceptingEnvironment(settings, submitter, beforeSubmitting);
        });
    }

    private static Configuration settingsOf(StreamExecutionEnvironment environment) {
        return new Configuration((Configuration) environment.getConfiguration());
    }

    @Override
    public JobExecutionResult execute(StreamGraph graph) throws Exception {
        handOver(graph);
        return submitter.execute(graph);
    }

    @Override
    public JobClient executeAsync(StreamGraph graph) throws Exception {
        handOver(graph);
        return submitter.executeAsync(graph);
    }

    private void handOver(StreamGraph graph) {
        beforeSubmitting.accept(graph);
        Configuration settings = settingsOf(this);
        // The state that a move or a recovery brings is newer than any that the job itself names.
        submitter
                .getConfiguration()
                .getOptional(StateRecoveryOptions.SAVEPOINT_PATH)
                .ifPresent(newer -> settings.set(StateRecoveryOptions.SAVEPOINT_PATH, newer));
        submitter.configure(settings, getUserClassloader());
        submitter.clearJobListeners();
        getJobListeners().forEach(submitter::registerJobListener);
    }
}
