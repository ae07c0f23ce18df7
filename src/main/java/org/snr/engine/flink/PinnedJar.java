package org.snr.engine.flink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.HostShell;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Deployment;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Secrets;
import org.snr.engine.spec.SiteHost;
import org.snr.json.Json;
import org.snr.json.JsonValues;
import org.snr.network.BadInputException;

/**
 * A job's jar or script, packed with the launcher of {@code org.snr.flink}, and what that is told. To Flink it is a jar like
 * any other, so it is submitted, restarted and rolled back like one.
 */
final class PinnedJar {
    static final String MAIN_CLASS = "org.snr.flink.GraphLauncher";

    private static final String SCRIPT = "snr-job.sql";
    /** Tells the launcher to run the class that the job's own manifest names. */
    private static final String OWN_MAIN_CLASS = "META-INF/MANIFEST.MF";

    /** The same job must give the same bytes, since another digest means an upgrade. */
    private static final LocalDateTime PACKED = LocalDateTime.of(2000, 1, 1, 0, 0);

    private PinnedJar() {}

    /** A temporary file that only this user can read, since a script may hold secrets. */
    static Path pack(Cluster cluster, Job job) {
        try {
            Path packed = Files.createTempFile("snr-job", ".jar");
            try {
                write(cluster, job, packed);
                return packed;
            } catch (IOException | RuntimeException e) {
                Files.delete(packed);
                throw e;
            }
        } catch (IOException e) {
            throw new BadInputException(
                    "--job " + job + " cannot be packed as a jar or a script that ends in .sql: " + e.getMessage(), e);
        }
    }

    /** The job's entries stay as they are, so that its own resources and libraries are found. */
    private static void write(Cluster cluster, Job job, Path packed) throws IOException {
        Path own = cluster.jar(job.jar().orElseThrow());
        try (ZipOutputStream jar = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(packed)));
                ZipInputStream launcher = new ZipInputStream(PinnedJar.class.getResourceAsStream("launcher.jar"))) {
            for (ZipEntry entry = launcher.getNextEntry(); entry != null; entry = launcher.getNextEntry()) {
                if (entry.getName().endsWith(".class")) {
                    add(jar, entry.getName(), launcher);
                }
            }
            if (job.isScript()) {
                add(jar, SCRIPT, new ByteArrayInputStream(Files.readAllBytes(own)));
                for (int i = 0; i < job.libraries().size(); i++) {
                    // Flink unpacks the jars in lib, and sends them to every task manager with the job.
                    try (InputStream library =
                            Files.newInputStream(cluster.jar(job.libraries().get(i)))) {
                        add(jar, "lib/" + i + ".jar", library);
                    }
                }
                return;
            }
            try (ZipFile entries = new ZipFile(own.toFile())) {
                Set<String> seen = new HashSet<>();
                for (ZipEntry entry : Collections.list(entries.entries())) {
                    if (seen.add(entry.getName())) {
                        add(jar, entry.getName(), entries.getInputStream(entry));
                    }
                }
            }
        }
    }

    private static void add(ZipOutputStream jar, String name, InputStream content) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(PACKED);
        jar.putNextEntry(entry);
        content.transferTo(jar);
    }

    private static List<String> arguments(String command, String operand, Job job) {
        List<String> words = new ArrayList<>(List.of(command, operand));
        words.add(job.isScript() ? SCRIPT : job.mainClass().orElse(OWN_MAIN_CLASS));
        words.addAll(job.arguments());
        return words;
    }

    /** Has the host's installation read the job, in a private folder that is then deleted. Nothing is submitted. */
    static ObjectNode describe(Cluster cluster, Job job, Map<String, String> settings, SiteHost host, Hosts hosts)
            throws EngineException, InterruptedException {
        HostShell shell = hosts.shell(host);
        String made;
        String script;
        try (InputStream text = PinnedJar.class.getResourceAsStream("describe.sh")) {
            script = new String(text.readAllBytes(), StandardCharsets.UTF_8);
            Path packed = pack(cluster, job);
            try {
                made = shell.answer("mktemp -d -t snr-job.XXXXXXXX\n");
                shell.run("cat > " + HostShell.quote(made + "/job.jar"), packed);
            } finally {
                Files.delete(packed);
            }
        } catch (IOException e) {
            throw new EngineException("cannot pack " + job + ": " + e, e);
        }
        List<String> words = new ArrayList<>(List.of(made, host.home, Objects.requireNonNullElse(host.javaHome, "")));
        words.add(String.valueOf(host.timeout.toSeconds()));
        settings.forEach((key, value) -> words.add("-D" + key + "=" + value));
        words.addAll(List.of("-c", MAIN_CLASS, "job.jar"));
        words.addAll(arguments("describe", "outline", job));
        JsonNode outline = Json.parse(shell.answer("set -- " + HostShell.quote(words) + "\n" + script));
        if (outline.has("refusal")) {
            throw new BadInputException(
                    job + ": " + Secrets.hide(outline.get("refusal").asText()));
        }
        return (ObjectNode) outline;
    }

    /** The external resource that only this site's task managers have. A site's id may be any text. */
    static String resource(String site) {
        return "snr-" + site.replaceAll("[^A-Za-z0-9]", "") + "-"
                + UUID.nameUUIDFromBytes(site.getBytes(StandardCharsets.UTF_8))
                        .toString()
                        .substring(0, 8);
    }

    /** @param workers Flink's list of its task managers, whose managed memory the job's slots share */
    static List<String> runArguments(Deployment deployment, JsonNode workers) {
        ObjectNode plan = JsonValues.object();
        if (deployment.pins == null) {
            return arguments("run", plan.toString(), deployment.job());
        }
        ObjectNode copies = plan.putObject("copies");
        deployment.pins.forEach((copy, site) -> copies.put(copy, resource(site)));
        ObjectNode memory = plan.putObject("managedBytes");
        for (JsonNode worker : workers) {
            JsonNode total = worker.path("totalResource");
            deployment.slots.forEach((site, slots) -> {
                if (total.path("extendedResources").has(resource(site))) {
                    memory.put(resource(site), (total.path("managedMemory").asLong() << 20) / slots);
                }
            });
        }
        return arguments("run", plan.toString(), deployment.job());
    }
}
