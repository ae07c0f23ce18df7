package org.snr.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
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
import org.snr.engine.host.HostFacts;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.JournalFormat;
import org.snr.engine.journal.Progress;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;
import org.snr.engine.spec.SiteHost;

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
        assertThat(flink.daemons())
                .allSatisfy(
                        daemon -> assertThat(Path.of(daemon.folder(), "starts")).hasContent("started"));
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
            assertThat(Set.copyOf(flink.processes())).hasSize(3);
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
        config.put("stateDir", "file:///state");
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
        assertThat(journal.report().savedState())
                .contains("file:/saved/" + flink.submissions.get(1).get("jobId").asText());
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

    private ClusterHealth health() throws InterruptedException {
        return Orchestrator.inspect(journal.read()).orElseThrow();
    }

    @Test
    void aCancelledJobHasFailedAndOneThatHasFinishedStaysSoOnceItIsForgotten() throws Exception {
        tell(PLACED, "a");
        flink.endJobs("CANCELED");
        assertThat(health().failure()).contains("the job has failed: it was cancelled");

        flink.endJobs("FINISHED");
        try (ClusterWatch watch = new ClusterWatch()) {
            assertThat(watch.look(journal).orElseThrow().isSound()).isTrue();
        }
        flink.forgetJobs();
        assertThat(health().isSound()).isTrue();
    }

    @Test
    void aDaemonIsInTheCrontabWhileItRunsAndTheWatchRevivesItAfterAReboot() throws Exception {
        Path crontab = Files.writeString(crontab("b"), "# mine\n\n5 4 * * * backup\n");
        tell(PLACED, "a", "b");
        Daemon worker = JournalFormat.read(journal.read())
                .current
                .daemons(Daemon.Role.WORKER)
                .getLast();
        List<String> lines = Files.readAllLines(crontab);
        assertThat(lines).hasSize(4).startsWith("# mine", "", "5 4 * * * backup");

        flink.powerOff(worker);
        assertThat(health().problems()).first().asString().endsWith("is not running");
        new ProcessBuilder("sh", "-c", lines.getLast().substring("@reboot ".length()))
                .start()
                .waitFor();
        await().until(() -> health().isSound());

        flink.powerOff(worker);
        try (ClusterWatch watch = new ClusterWatch()) {
            await().until(() -> watch.look(journal).orElseThrow().isSound());
        }

        tell(REMOVED, "a", "b");
        assertThat(crontab).hasContent("# mine\n\n5 4 * * * backup");
    }

    @Test
    void anotherPlacementLeavesAloneThePortsOfADaemonThatDoesNotListenYet() throws Exception {
        tell(PLACED, "a");
        SiteHost host = Cluster.parse("prod", config).host("a", ADDRESSES.get("a"));
        Map<String, Integer> usual = Map.of("worker", 6122);
        try (Hosts hosts = new Hosts()) {
            assertThat(HostFacts.read(hosts, host, "lib").takePorts("second-1", usual, Map.of(), 1))
                    .containsEntry("worker", 7122);
            assertThat(HostFacts.read(hosts, host, "lib").takePorts("third-1", usual, Map.of(), 1))
                    .containsEntry("worker", 8122);
            tell(REMOVED, "a");
            assertThat(HostFacts.read(hosts, host, "lib").takePorts("etl-1", usual, Map.of(), 1))
                    .isEqualTo(usual);
        }
    }

    @Test
    void aJarThatStartsTwoJobsIsRefusedAndLeavesNone() {
        job = Job.parse(Map.of(Job.JOB, List.of("etl.jar"), Job.JOB_ARG, List.of(MockFlink.TWO_JOBS)));

        assertThatThrownBy(() -> tell(PLACED, "a")).hasMessageContaining("the jar starts more than one job");

        assertThat(flink.runningJobs()).isZero();
    }

    @Test
    void newSettingsOrANewJarAloneReachTheEngineAndDiscardingSavesNothing() throws Exception {
        config.put("stateDir", "file:///state");
        tell(PLACED, "a");
        assertThat(flink.submissions.get(0).get("flinkConfiguration").toString())
                .contains("checkpointing.interval", "RETAIN_ON_CANCELLATION");
        assertThat(Orchestrator.isDeployed(notice(MOVED, "a"), journal.read())).isTrue();

        config.put("stateDir", "file:///other");
        assertThat(Orchestrator.isDeployed(notice(MOVED, "a"), journal.read())).isFalse();
        tell(MOVED, "a");
        assertThat(flink.submissions).hasSize(2);
        Files.writeString(folder.resolve("etl.jar"), "another jar");
        assertThat(Orchestrator.isDeployed(notice(MOVED, "a"), journal.read())).isFalse();

        Orchestrator.tell(notice(REMOVED, "a").discardingState(), journal);
        assertThat(journal.report().savedState()).isEmpty();
    }

    @Test
    void withoutAStateDirPlacingSaysWhatACrashLoses() throws Exception {
        assertThat(Orchestrator.preview(notice(PLACED, "a")))
                .anyMatch(line -> line.contains("a crash or a removal loses"));
        tell(PLACED, "a");
        assertThat(journal.report().lines()).anyMatch(line -> line.contains("a crash or a removal loses"));
    }
}
