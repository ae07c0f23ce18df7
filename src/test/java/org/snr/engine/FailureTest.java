package org.snr.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.snr.engine.spec.Notice.Event.PLACED;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.snr.engine.host.EngineException;
import org.snr.engine.spec.Job;

/** A failed first deployment names the step and the host, and leaves nothing running. */
class FailureTest extends SshCluster {
    private AbstractThrowableAssert<?, ?> assertFails(String... workers) {
        AbstractThrowableAssert<?, ?> failure =
                assertThatThrownBy(() -> tell(PLACED, workers)).isInstanceOf(EngineException.class);
        assertThat(flink.processes()).isEmpty();
        assertThat(journal.report().isClear()).isTrue();
        assertThat(journal.report().toJson().get("state").asText()).isEqualTo("FAILED");
        return failure;
    }

    @Test
    void unreachableHost() {
        assertFails("a", "z")
                .hasMessageStartingWith("check the hosts: " + site("z") + ": SSH failed: ")
                .hasMessageContaining("Connection refused");
    }

    @Test
    void unknownHostKeyEvenIfTheOperatorsFileWouldAcceptIt() throws IOException {
        config.with("ssh")
                .put("knownHostsFile", folder.resolve("none").toString())
                .put(
                        "configFile",
                        Files.writeString(folder.resolve("ssh_config"), "StrictHostKeyChecking no\n")
                                .toString());
        assertFails("a").hasMessageContaining(site("a")).hasMessageContaining("Host key verification failed");
    }

    @Test
    void missingFolder() {
        config.with("sites").with("b").put("home", folder + "/" + HOSTILE);
        assertFails("a", "b")
                .hasMessage("check the hosts: " + site("b") + ": there is no folder " + folder + "/" + HOSTILE);
    }

    @Test
    void takenPort() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName(ADDRESSES.get("a")))) {
            config.with("ports").put("api", taken.getLocalPort());
            assertFails("a")
                    .hasMessage("check the hosts: " + site("a") + ": port " + taken.getLocalPort()
                            + " is taken; free it, or change ports.api");
        }
    }

    @Test
    void workerThatNeverRegisters() {
        config.put("timeoutSeconds", 2);
        flink.mute.add(ADDRESSES.get("a"));
        assertFails("a", "b")
                .hasMessageStartingWith(
                        "wait for the workers: " + site("a") + ": after 2 s, the worker has not registered with")
                .hasMessageContaining("looking for the master with password=***")
                .hasMessageEndingWith("Rolled back.");
        assertThat(journal.read().toString()).doesNotContain("hunter2");
        assertThat(flink.daemons()).hasSize(3);
    }

    @Test
    void workerThatDies() {
        job = Job.parse(Map.of(Job.SET, List.of("taskmanager.mood=crash")));
        flink.mute.add(ADDRESSES.get("a"));
        assertFails("a")
                .hasMessageStartingWith("wait for the workers: " + site("a") + ": the worker ended")
                .hasMessageContaining("no memory left");
    }

    @Test
    void configurationThatFlinkCannotMerge() throws IOException {
        Files.writeString(
                flink.home.resolve("bin/config-parser-utils.sh"),
                "printf '[ERROR] Could not parse\\nfound duplicate key a\\n' > conf/config.yaml\n");
        assertFails("a").hasMessageContaining("ended").hasMessageContaining("found duplicate key a");
    }

    @Test
    void refusedJob() {
        job = Job.parse(Map.of(Job.JOB, List.of("etl.jar"), Job.JOB_ARG, List.of("bad")));
        flink.badArgument = "bad";
        assertFails("a").hasMessage("submit the job: Flink refused the job: no such table\nRolled back.");
    }
}
