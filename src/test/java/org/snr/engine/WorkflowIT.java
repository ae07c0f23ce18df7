package org.snr.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.snr.engine.spec.Notice.Event.MOVED;
import static org.snr.engine.spec.Notice.Event.PLACED;
import static org.snr.engine.spec.Notice.Event.REMOVED;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.JournalFormat;
import org.snr.engine.journal.Progress;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;

/** Repeats, crashes and rollbacks, over a real sshd. It needs no lab, and is here only for the time it takes. */
@Tag("engines")
class WorkflowIT extends SshCluster {
    private final Set<String> crashes = new HashSet<>();
    private boolean crashing;

    /** Dies once before each step is recorded: that is, after the step before it has acted. */
    @Override
    void beforeWrite(ObjectNode changed) {
        Progress progress = JournalFormat.read(changed);
        String step =
                progress.state == Progress.State.RUNNING ? progress.steps.get(progress.steps.size() - 1).name : "end";
        if (crashing && crashes.add(progress.event + " " + step)) {
            throw new CancellationException();
        }
    }

    private void tellDespiteCrashes(Notice notice) throws Exception {
        crashing = true;
        while (crashing) {
            try {
                Orchestrator.tell(notice, journal);
                crashing = false;
            } catch (CancellationException crash) {
                assertThat(flink.runningJobs()).isLessThan(2);
            }
        }
    }

    private void assertEachDaemonStartedOnce() {
        assertThat(flink.daemons()).allSatisfy(daemon -> assertThat(Path.of(daemon.folder(), "starts"))
                .hasContent("started"));
    }

    @Test
    void keepsUsersTextAsTextAndStopsOnlyItsOwn() throws Exception {
        name = HOSTILE;
        job = Job.parse(Map.of(
                Job.JOB, List.of("etl.jar"),
                Job.JOB_ARG, List.of(HOSTILE, "", "two\nlines"),
                Job.SET, List.of("taskmanager.note=" + HOSTILE, "parallelism.default=1")));
        tell(PLACED, "a", "b");
        tell(PLACED, "a", "b");
        config.put("timeoutSeconds", 100);
        tell(MOVED, "a", "b");

        assertEachDaemonStartedOnce();
        assertThat(flink.submissions).hasSize(1);
        assertThat(flink.submissions.get(0).get("programArgsList"))
                .map(argument -> argument.asText())
                .containsExactly(HOSTILE, "", "two\nlines");
        assertThat(flink.submissions
                        .get(0)
                        .at("/flinkConfiguration/parallelism.default")
                        .asText())
                .isEqualTo("1");
        Deployment deployment = JournalFormat.read(journal.read()).current;
        assertThat(Path.of(deployment.daemons.get(2).folder(), "conf/config.yaml"))
                .content(StandardCharsets.UTF_8)
                .contains("fs.kept: yes\n", "taskmanager.bind-host: '" + ADDRESSES.get("b") + "'\n")
                .contains("taskmanager.note: '" + HOSTILE.replace("'", "''") + "'\n");
        assertThat(Path.of(deployment.master().folder(), "conf/config.yaml"))
                .content(StandardCharsets.UTF_8)
                .containsOnlyOnce("rest.port:");
        assertThat(flink.home.resolve("conf/config.yaml")).hasContent(MockFlink.BASE_CONFIGURATION);
        assertThat(journal.report().lines())
                .contains("Master: " + deployment.masterUrl(), "  parallelism.default = 1")
                .contains("Job: " + flink.submissions.get(0).get("jobId").asText());

        // The same program, started by somebody else, under a process id that the daemon's folder names.
        Process bystander = new ProcessBuilder("sleep", "600").start();
        try {
            Files.writeString(Path.of(deployment.master().folder(), "pid"), bystander.pid() + "\n");
            assertThat(flink.processes()).hasSize(6);
            tell(REMOVED, "a", "b");
            assertThat(flink.processes()).isEmpty();
            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroy();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files).noneMatch(file -> file.endsWith("pwned"));
        }
    }

    @Test
    void resumesAfterACrashAtEveryStepAndDoesNothingTwice() throws Exception {
        tellDespiteCrashes(notice(PLACED, "a", "b"));
        assertThat(flink.submissions).hasSize(1);

        tellDespiteCrashes(notice(MOVED, "a", "c"));
        assertThat(flink.submissions).hasSize(2);
        assertThat(flink.submissions.get(1).get("savepointPath").asText())
                .isEqualTo(
                        "file:/saved/" + flink.submissions.get(0).get("jobId").asText());
        assertThat(flink.liveWorkers()).map(worker -> worker.site).containsExactlyInAnyOrder("a", "c");
        assertThat(flink.daemons())
                .as("the master and the worker at a are kept")
                .hasSize(4);
        assertEachDaemonStartedOnce();

        tellDespiteCrashes(notice(REMOVED, "a", "c"));
        assertThat(flink.processes()).isEmpty();
        assertThat(crashes).hasSize(16);
    }

    @Test
    void aMoveThatFailsLatePutsTheJobBackWithItsState() throws Exception {
        tell(PLACED, "a", "b");
        job = Job.parse(Map.of(Job.JOB, List.of("etl.jar"), Job.JOB_ARG, List.of("bad")));
        flink.badArgument = "bad";

        assertThatThrownBy(() -> tell(MOVED, "a", "c")).hasMessageEndingWith("Rolled back to the earlier workers.");

        assertThat(flink.liveWorkers()).map(worker -> worker.site).containsExactlyInAnyOrder("a", "b");
        assertThat(flink.runningJobs()).isOne();
        assertThat(flink.submissions.get(2).get("programArgsList")).isEmpty();
        assertThat(flink.submissions.get(2).get("savepointPath").asText())
                .isEqualTo(
                        "file:/saved/" + flink.submissions.get(0).get("jobId").asText());
    }

    @Test
    void aLostHostDoesNotBlockAMoveAndIsStoppedWhenItReturns() throws Exception {
        // People's own files have such lines, and ssh would refuse a second command.
        Path sshConfig = Files.writeString(folder.resolve("ssh_config"), "RemoteCommand tmux\nRequestTTY force\n");
        config.with("ssh").put("configFile", sshConfig.toString());
        tell(PLACED, "a", "b");
        Files.writeString(sshConfig, "Host " + ADDRESSES.get("b") + "\n  ProxyCommand false\n");
        flink.mute.add(ADDRESSES.get("b"));

        tell(MOVED, "a", "c");
        assertThat(flink.submissions).hasSize(2);
        assertThat(journal.report().lines()).contains("Not stopped yet: the worker at " + site("b"));

        assertThatThrownBy(() -> tell(REMOVED, "a", "c")).hasMessageStartingWith("stop the daemons: " + site("b"));
        assertThat(flink.liveWorkers()).map(worker -> worker.site).containsExactly("b");

        Files.writeString(sshConfig, "");
        tell(REMOVED, "a", "c");
        assertThat(flink.processes()).isEmpty();
        assertThat(journal.report().isClear()).isTrue();
    }

    @Test
    void aMoveThatFailsEarlyLeavesTheJobAlone() throws Exception {
        tell(PLACED, "a");
        job = Job.parse(Map.of(Job.JOB, List.of("etl.jar"), Job.SET, List.of("taskmanager.mood=crash")));
        flink.mute.add(ADDRESSES.get("c"));

        assertThatThrownBy(() -> tell(MOVED, "a", "c")).hasMessageContaining("the worker ended");

        assertThat(flink.submissions).hasSize(1);
        assertThat(flink.runningJobs()).isOne();
        assertThat(Orchestrator.inspect(journal.read()).orElseThrow().isSound()).isTrue();
    }
}
