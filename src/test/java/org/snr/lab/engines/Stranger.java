package org.snr.lab.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.snr.http.KeyRing;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.lab.Outcome;

/** A host of the lab that has routes to a cluster, and not its key. It connects as any client or worker would. */
final class Stranger {
    /** A line of ss: the address, the port and the process. */
    private static final Pattern LISTENER = Pattern.compile("LISTEN +\\d+ +\\d+ +(\\S+):(\\d+) .*?pid=(\\d+)");

    private final Lab lab;
    private final Host host;

    Stranger(Lab lab, Host host) {
        this.lab = lab;
        this.host = host;
    }

    /** Flink and Spark take jobs at their API, and Storm at Nimbus's Thrift port. */
    void assertCannotUseTheApi(StatefulJob job) {
        Host master = job.master();
        assertThat(host.reaches(master, Duration.ofSeconds(20))).isTrue();
        URI api = URI.create(PlacementRequests.url(job.placement()));
        if (job.engine != Engine.SPARK) {
            assertEveryPortWantsACertificate(job, master);
        }
        if (job.engine != Engine.STORM) {
            assertThat(master.run("ss", "-Hltn", "sport = " + api.getPort()).text())
                    .contains("127.0.0.1")
                    .hasLineCount(1);
            assertThat(host.run("curl", "-fsS", "-m", "2", "--noproxy", "*", api.toString())
                            .status())
                    .isNotZero();
        }
    }

    private void assertEveryPortWantsACertificate(StatefulJob job, Host server) {
        List<String> ports = new ArrayList<>();
        LISTENER.matcher(server.run("ss", "-Hltnp").out())
                .results()
                .filter(listener -> !listener.group(1).contains("127.0.0.1"))
                .filter(listener -> server.run("readlink", "/proc/" + listener.group(3) + "/cwd")
                        .text()
                        .startsWith(job.folder.toString()))
                .forEach(listener -> ports.add(listener.group(2)));
        assertThat(ports).hasSize(job.engine == Engine.STORM ? 4 : 6).allSatisfy(port -> {
            Outcome answer =
                    host.run("curl", "-vsSk", "-m", "60", "--noproxy", "*", "https://" + server.ip() + ":" + port);
            assertThat(answer.text())
                    .as("port %s", port)
                    .contains("Request CERT")
                    .containsPattern("curl: \\(35\\)|alert (bad certificate|certificate required)");
        });
    }

    /** Starts a copy of one of the job's workers, which trusts the cluster but has a key of its own making. */
    void assertCannotJoin(StatefulJob job, Host original) {
        Path worker = job.daemon("worker");
        Path copy = worker.resolveSibling("stranger");
        String script = "set -e; mkdir -p \"$1/keys\"; cd \"$1\"; cp \"$0/keys/trusted.p12\" keys\n"
                + "for file in run.sh options settings.conf; do [ ! -f \"$0/$file\" ] || sed \"$2\" \"$0/$file\" > $file; done\n"
                + "[ ! -f \"$0/plugin.jar\" ] || cp \"$0/plugin.jar\" .\n"
                + "keytool -genkeypair -dname CN=snr -keyalg EC -storepass " + KeyRing.PASSWORD
                + " -keystore keys/own.p12\n"
                + "export JAVA_TOOL_OPTIONS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData'; exec sh run.sh\n";
        String edits = "s/" + worker.getFileName() + "/stranger/g; s/" + original.ip() + "/" + host.ip() + "/g; s/"
                + Firewall.privateAddress(original) + "/" + host.ip() + "/g";
        Path log = job.folder.resolve("stranger.log");
        int group = host.spawn(log, "sh", "-c", script, worker.toString(), copy.toString(), edits);
        Lab.await(job + "'s refusal of a worker; see " + copy)
                .until(() -> host.run(
                                        "grep",
                                        "-rqsE",
                                        "Association failed with|bad_certificate|certificate_unknown|certificate_required|Authentication failed|New auth protocol failed",
                                        log.toString(),
                                        copy.resolve("logs").toString())
                                .status()
                        == 0);
        assertThat(job.engine.workers(lab, job.folder, PlacementRequests.url(job.placement())))
                .hasSize(2)
                .doesNotContain(host.ip());
        host.run("kill", "-KILL", "--", "-" + group);
    }
}
