package org.snr.engine;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.snr.engine.host.EngineException;
import org.snr.engine.journal.JournalFormat;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;
import org.snr.json.Json;

/** Sites a, b and c on loopback addresses behind a real sshd, with {@link MockFlink} installed. Nothing answers at z. */
abstract class SshCluster {
    /** Text that a careless shell, YAML file or here-document would act on. */
    static final String HOSTILE = "it's \"$(touch pwned)\" `touch pwned`; * \\ é # END_OF_FILE";

    static final Map<String, String> ADDRESSES = new LinkedHashMap<>();

    private static Path keys;
    private static Process sshd;
    private static int sshPort;

    Path folder;
    MockFlink flink;
    ObjectNode config;
    Job job = Job.parse(Map.of(Job.JOB, List.of("etl.jar")));
    String name = "etl";
    long sequence;

    final Fixtures.Memory journal = new Fixtures.Memory() {
        @Override
        public void write(ObjectNode changed) {
            beforeWrite(changed);
            flink.observe(JournalFormat.read(changed));
            super.write(changed);
        }
    };

    @BeforeAll
    static void startSshd(@TempDir Path shared) throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/usr/sbin/sshd")), "openssh-server is not installed");
        // Addresses of this run's own, so that two builds on one machine do not meet.
        long pid = ProcessHandle.current().pid();
        for (String site : List.of("a", "b", "c", "z")) {
            ADDRESSES.put(site, "127." + (1 + pid / 256 % 254) + "." + pid % 256 + "." + (int) site.charAt(0));
        }
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(ADDRESSES.get("a")))) {
            sshPort = free.getLocalPort();
        }
        keys = shared.resolve("the keys");
        sshd = new ProcessBuilder(
                        "mininet/engines/sshd",
                        keys.toString(),
                        String.valueOf(sshPort),
                        ADDRESSES.get("a"),
                        ADDRESSES.get("b"),
                        ADDRESSES.get("c"))
                .redirectErrorStream(true)
                .redirectOutput(shared.resolve("sshd.log").toFile())
                .start();
        await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(ADDRESSES.get("a"), sshPort).close());
    }

    @AfterAll
    static void stopSshd() throws InterruptedException {
        if (sshd != null) {
            sshd.destroy();
            sshd.waitFor();
        }
    }

    @BeforeEach
    void install(@TempDir Path own) throws IOException {
        folder = own;
        // The claims of ports that earlier tests have left, whose folders are gone.
        Stream.ofNullable(keys.resolve(".snr/ports").toFile().listFiles())
                .flatMap(Stream::of)
                .forEach(File::delete);
        flink = new MockFlink(own.resolve("flink's $(home)"));
        Files.writeString(own.resolve("etl.jar"), "a jar");
        config = Json.mapper()
                .createObjectNode()
                .put("kind", "flink")
                .put("security", "off")
                .put("home", flink.home.toString())
                .put("workDir", own.resolve("work " + HOSTILE).toString())
                .put("jobs", own.toString());
        config.putObject("ssh")
                .put("port", sshPort)
                .put("configFile", "/dev/null")
                .put("identityFile", keys.resolve("id").toString())
                .put("knownHostsFile", keys.resolve("known_hosts").toString());
    }

    @AfterEach
    void remove() throws EngineException, InterruptedException {
        try {
            tell(Notice.Event.REMOVED, "a");
        } finally {
            flink.close();
        }
    }

    void beforeWrite(ObjectNode changed) {}

    Notice notice(Notice.Event event, String... workers) {
        return new Notice(
                event,
                ++sequence,
                name,
                "",
                Cluster.parse("prod", config),
                job,
                Fixtures.placement(20, 100, workers),
                ADDRESSES,
                Json.mapper().createObjectNode());
    }

    void tell(Notice.Event event, String... workers) throws EngineException, InterruptedException {
        Orchestrator.tell(notice(event, workers), journal);
    }

    /** The file that stands in for the site's crontab. */
    static Path crontab(String site) {
        return keys.resolve("crontab-" + ADDRESSES.get(site));
    }

    static String site(String id) {
        return "site " + id + " (" + ADDRESSES.get(id) + ")";
    }
}
