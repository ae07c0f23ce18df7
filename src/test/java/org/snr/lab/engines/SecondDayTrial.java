package org.snr.lab.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.snr.engine.host.DaemonKeys;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.lab.Listener;
import org.snr.lab.Outcome;

/**
 * What happens to a job after it has started, on several engines at once, so that they share the waits. The cases follow
 * one another. Sites a and b are behind NAT, and a firewall allows only the listed ports. It takes as long as the other engines'
 * tests together, so it has its own command. The system property {@code engines} names the engines.
 */
@Tag("engines")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SecondDayTrial {
    private static final List<StatefulJob> JOBS = new ArrayList<>();
    private static final Duration LONGEST_WAIT = PlacementRequests.LONGEST_WAIT;

    private static final Duration NOTICE = Duration.ofSeconds(15);
    /** What a recovery may take beyond the engine's start-up. */
    private static final Duration RECOVERY = Duration.ofSeconds(10);

    /** Judged at the end, since a case that broke off would leave a site cut off for the next. */
    private static final List<String> LATE = new CopyOnWriteArrayList<>();

    private static Lab lab;
    private static Listener webhook;

    private interface Step {
        void on(StatefulJob job) throws Exception;
    }

    /** Side by side. */
    private static void each(Step step) {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            CompletableFuture.allOf(JOBS.stream()
                            .map(job -> CompletableFuture.runAsync(
                                    () -> assertThatCode(() -> step.on(job))
                                            .as(job.name)
                                            .doesNotThrowAnyException(),
                                    threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } finally {
            threads.shutdown();
        }
    }

    @BeforeAll
    static void place() throws IOException {
        lab = Lab.start("second-day", Path.of("src/test/resources/lab/six.json"), "--management");
        Engine.prepare(lab);
        webhook = new Listener(lab);
        Map<String, JsonNode> clusters = new HashMap<>();
        for (Engine engine : Engine.named()) {
            StatefulJob job = new StatefulJob(lab, engine);
            ObjectNode cluster = job.engine
                    .started(lab, job.folder)
                    .put("jobs", job.folder.toString())
                    .put("client", "e");
            cluster.putObject("webhook")
                    .set(
                            "url",
                            lab.get("v1/network/configuration/apps/org.snr/clusters")
                                    .at("/" + Listener.CLUSTER + "/url"));
            List.of("a", "b")
                    .forEach(site -> cluster.with("sites")
                            .with(site)
                            .put("bindAddress", Firewall.privateAddress(lab.host(site))));
            if (job.engine == Engine.SPARK) {
                cluster.put("plugin", Engine.artifact("storm"));
            } else if (job.engine != Engine.STORM) {
                // A packet every 5 ms, through switches in user space, would leave no CPU for the restarts.
                cluster.with("settings")
                        .put("execution.buffer-timeout.interval", "500 ms")
                        .put("pipeline.auto-watermark-interval", "0 ms");
            }
            clusters.put(job.name, cluster);
            JOBS.add(job);
        }
        new PlacementRequests(lab).configure(clusters);
        String dryRuns = JOBS.stream()
                .map(job ->
                        lab.console(job.command() + " --dry-run").succeeded().text())
                .collect(Collectors.joining("\n"));
        List.of("a", "b").forEach(site -> Firewall.translate(lab.host(site)));
        List.of("a", "b", "c").forEach(site -> Firewall.allowOnly(lab.host(site), dryRuns));
        each(job -> {
            Instant asked = Instant.now();
            place(job);
            job.startUp = Duration.between(asked, Instant.now());
        });
        each(StatefulJob::awaitCheckpoint);
        // The lab's hosts share their files, and real ones do not.
        each(job -> job.otherSite()
                .run(
                        "mount",
                        "-n",
                        "-t",
                        "tmpfs",
                        "hidden",
                        job.daemon("master").toString())
                .succeeded());
    }

    private static void place(StatefulJob job) {
        lab.console(LONGEST_WAIT, job.command()).succeeded();
        job.awaitActive();
    }

    @AfterAll
    static void halt() {
        webhook.close();
        lab.close();
        assertThat(LATE).isEmpty();
    }

    @Test
    @Order(1)
    void noRecordAndNoKeyCanBeRead() throws IOException {
        String packets = Capture.during(lab, lab.host("a"), () -> each(job -> job.counts.awaitMore(1500)));
        assertThat(packets.length()).isGreaterThan(20_000);
        assertThat(packets.contains(Capture.MARKER))
                .as("whether a record can be read on the wire")
                .isFalse();
        for (StatefulJob job : JOBS) {
            Path keys = job.daemon("worker").resolve(DaemonKeys.OWN);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(keys)))
                    .isEqualTo("rw-------");
            assertThat(lab.console("snr-show " + job.name).text()).contains("Security: closed");
            if (job.engine == Engine.SPARK) {
                String secret = lab.besideController()
                        .run("sha256sum", keys.toString())
                        .text()
                        .split(" ")[0];
                assertThat(job.daemon("worker").resolve("conf/spark-defaults.conf"))
                        .content()
                        .contains(secret);
                assertThat(lab.besideController()
                                .run("ps", "-eww", "-o", "args")
                                .out())
                        .doesNotContain(secret);
                assertThat(lab.besideController()
                                .run(
                                        "grep",
                                        "-rl",
                                        "--include=*.log",
                                        "--include=std*",
                                        secret,
                                        lab.logs().toString())
                                .out())
                        .isEmpty();
            }
        }
        assertThat(lab.host("a").run("ss", "-Hltn").out().lines().map(line -> line.split(" +")[3]))
                .allMatch(socket -> socket.endsWith(":22")
                        || socket.contains("127.0.0.1")
                        || socket.contains(Firewall.privateAddress(lab.host("a"))));
    }

    @Test
    @Order(2)
    void aHostWithoutTheKeyIsRefused() {
        Stranger stranger = new Stranger(lab, lab.host("e"));
        each(job -> {
            stranger.assertCannotUseTheApi(job);
            stranger.assertCannotJoin(
                    job, lab.host(job.placement().at("/workers/1").asText()));
        });
    }

    @Test
    @Order(3)
    void eachKindOfDaemonReturnsAndThePlacementSaysWhy() {
        each(job -> {
            List<String> roles = switch (job.engine) {
                case SPARK -> List.of("worker", "client");
                case STORM -> List.of("worker", "zookeeper");
                default -> List.of("worker");
            };
            for (String role : roles) {
                killAndAwait(
                        job, role, () -> job.kill(role), role.replace("client", "driver"), "ended with status 137");
            }
            if (job.engine == Engine.STORM) {
                killAndAwait(job, "worker process", job::killStormsWorkerProcess, "worker process", "has ended");
            }
            Lab.await("the webhook")
                    .untilAsserted(() -> assertThat(webhook.notices(job.name).stream()
                                    .map(notice -> notice.get("event").asText()))
                            .containsSubsequence("PLACED", "DEGRADED", "RECOVERED"));
        });
    }

    private static void killAndAwait(StatefulJob job, String what, Runnable kill, String... words) {
        kill.run();
        Instant killed = Instant.now();
        awaitTrouble(job, words);
        noteIfLate(job + " " + what + ", DEGRADED", killed, NOTICE);
        job.awaitActive();
        noteIfLate(job + " " + what + ", ACTIVE", killed, job.startUp.plus(RECOVERY));
        job.assertGoesOn();
    }

    private static void noteIfLate(String what, Instant since, Duration limit) {
        Duration taken = Duration.between(since, Instant.now());
        System.out.printf(Locale.ROOT, "%s: %.1f s of %d%n", what, taken.toMillis() / 1e3, limit.toSeconds());
        if (taken.compareTo(limit) >= 0) {
            LATE.add(what + " took " + taken);
        }
    }

    private static void awaitTrouble(StatefulJob job, String... words) {
        Lab.await(job + " to be DEGRADED").pollInterval(Duration.ofMillis(500)).untilAsserted(() -> {
            JsonNode placement = job.placement();
            assertThat(placement.get("state").asText()).isEqualTo("DEGRADED");
            assertThat(placement.get("reason").asText()).contains(words);
        });
    }

    @Test
    @Order(4)
    void aMasterAndARebootedHostReturnWhileTheControllerIsDown() {
        Map<StatefulJob, JsonNode> placements =
                JOBS.stream().collect(Collectors.toMap(job -> job, StatefulJob::placement));
        lab.killController();
        each(job -> {
            JsonNode placement = placements.get(job);
            awaitNewMaster(job, "master", placement, () -> job.kill("master"));
            awaitNewMaster(
                    job,
                    "reboot",
                    placement,
                    () -> job.reboot(lab.host(placement.get("master").asText())));
        });
        lab.startController();
        lab.settle();
        each(StatefulJob::awaitActive);
    }

    private static void awaitNewMaster(StatefulJob job, String what, JsonNode placement, Runnable kill)
            throws IOException {
        Path pid = job.daemon("master").resolve("pid");
        String before = Files.readString(pid);
        String url = PlacementRequests.url(placement);
        kill.run();
        Instant killed = Instant.now();
        Lab.await("a new master")
                .ignoreExceptions()
                .until(() -> !Files.readString(pid).equals(before));
        Lab.await("its workers and its job")
                .pollInterval(Duration.ofSeconds(1))
                .ignoreExceptions()
                .untilAsserted(() -> {
                    assertThat(job.engine.workers(lab, job.folder, url)).hasSize(2);
                    assertThat(job.engine.jobs(lab, job.folder, url)).hasSize(1);
                });
        job.counts.awaitNewLines();
        noteIfLate(job + " " + what + ", results", killed, job.startUp.plus(RECOVERY));
        job.assertGoesOn();
    }

    @Test
    @Order(5)
    void aNewJarIsAnUpgradeAndABrokenOneIsTakenBack() {
        each(job -> {
            Files.writeString(job.folder.resolve("release"), "2");
            lab.besideController()
                    .run("jar", "uf", job.jar.toString(), "-C", job.folder.toString(), "release")
                    .succeeded();
            String before = PlacementRequests.jobId(job.placement());
            place(job);
            assertThat(PlacementRequests.jobId(job.placement())).isNotEqualTo(before);
            job.assertGoesOn();

            byte[] good = Files.readAllBytes(job.jar);
            lab.besideController()
                    .run("jar", "cf", job.jar.toString(), "-C", job.folder.toString(), "release")
                    .succeeded();
            Outcome refusal = lab.console(LONGEST_WAIT, job.command());
            assertThat(refusal.status()).isNotZero();
            assertThat(refusal.text()).contains("Rolled back to the earlier workers");
            job.assertGoesOn();
            Files.write(job.jar, good);
        });
    }

    @Test
    @Order(6)
    void theMastersSiteIsLostAndFallsSilentBeforeTheJobGoesOnElsewhere() {
        Host lost = JOBS.get(0).master();
        Firewall.cutOff(lost);
        Instant cut = Instant.now();
        each(job -> {
            assertThat(job.master().site()).isEqualTo(lost.site());
            awaitTrouble(job, "site " + lost.site());
            noteIfLate(job + " site, DEGRADED", cut, NOTICE);
            lab.console(LONGEST_WAIT, "snr-rebalance " + job.name).succeeded();
            job.awaitActive();
            job.assertGoesOn();
            assertThat(job.placement().get("workers").toString()).doesNotContain(lost.site());
            Path[] masters = Engine.daemons(job.folder, "-master").stream()
                    .sorted(Comparator.comparing(master -> !Files.exists(master.resolve("cut-off"))))
                    .toArray(Path[]::new);
            assertThat(masters[0].resolve("cut-off")).exists();
            job.counts.assertLastWriteAtBefore(
                    lost,
                    Files.getLastModifiedTime(masters[1].resolve("witnesses")).toInstant());
        });
        Map<String, Integer> written = new HashMap<>();
        JOBS.forEach(job -> written.put(job.name, job.counts.sizes().get(lost.site())));
        Firewall.reconnect(lost);
        each(job -> {
            Lab.await("the daemons left behind to be stopped")
                    .until(() -> Engine.daemons(job.folder, "-master").size() == 1
                            && job.placement().at("/cluster/notStopped").isEmpty());
            assertThat(job.counts.sizes().get(lost.site())).isEqualTo(written.get(job.name));
        });
    }

    @Test
    @Order(7)
    void aWorkersSiteIsLostAndTheJobGoesOnElsewhere() {
        Host lost = JOBS.getFirst().otherSite();
        Firewall.cutOff(lost);
        each(job -> {
            assertThat(job.otherSite().site()).isEqualTo(lost.site());
            if (job.engine != Engine.STORM) {
                // With no other worker to reach, the master's site stops too, as it will have before an operator comes.
                Lab.await("the master to be held back")
                        .until(() -> Files.exists(job.daemon("master").resolve("cut-off")));
            }
            lab.console(LONGEST_WAIT, "snr-rebalance " + job.name).succeeded();
            job.awaitActive();
            Instant moved = Instant.now();
            job.assertGoesOn();
            assertThat(job.placement().get("workers").toString()).doesNotContain(lost.site());
            job.counts.assertLastWriteAtBefore(lost, moved);
            if (job.engine == Engine.STORM) {
                // Its spout would otherwise run on, so it is moved at once, and SNR must wait for it.
                assertThat(Engine.daemons(job.folder, "-worker"))
                        .anyMatch(worker -> Files.exists(worker.resolve("cut-off")));
            }
        });
        Firewall.reconnect(lost);
        each(job -> Lab.await("the worker left behind to be stopped")
                .until(() -> Engine.daemons(job.folder, "-worker").size() == 2));
    }

    @Test
    @Order(8)
    void aRemovalSavesTheStateAndPlacingResumesFromIt() {
        each(job -> {
            String said = lab.console(LONGEST_WAIT, "snr-remove " + job.name)
                    .succeeded()
                    .text();
            if (job.engine.kind.equals("flink")) {
                job.counts.assertExactInTheEnd();
            }
            String resume = job.engine == Engine.STORM ? "" : said.substring(said.indexOf(" --resume "));
            lab.console(LONGEST_WAIT, job.command() + resume).succeeded();
            job.assertGoesOn();
        });
    }

    @Test
    @Order(9)
    void aJobThatKeepsCrashingFailsWithItsExceptionAndItsState() {
        each(job -> {
            Path crash = Files.createFile(job.counts.folder().resolve("crash"));
            Lab.await(job + " to fail")
                    .pollInterval(Duration.ofSeconds(1))
                    .atMost(LONGEST_WAIT)
                    .until(() -> job.state().equals("FAILED"));
            JsonNode failed = new PlacementRequests(lab).outcome(job.name);
            assertThat(failed.get("reason").asText()).contains("the job was told to crash");
            assertThat(Engine.daemons(job.folder, "-")).isEmpty();
            if (job.engine != Engine.STORM) {
                assertThat(Path.of(URI.create(failed.at("/cluster/savepoint").asText())))
                        .isNotEmptyDirectory();
            }
            if (job.engine == Engine.FLINK2) {
                Files.delete(crash);
                place(job);
                job.assertGoesOn();
            }
        });
    }
}
