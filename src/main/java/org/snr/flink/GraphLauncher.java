package org.snr.flink;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.ExceptionUtils;

/**
 * The main class that Flink is given in place of the job's own, so that savepoints, settings and class loading are Flink's.
 *
 * <pre>
 * describe FILE JOB [ARGUMENT...]   writes the {@link Outline}, or why there is none, to the file, and submits nothing
 * run PLAN JOB [ARGUMENT...]        submits the job with its operators where the plan says; see {@link Pinning}
 * </pre>
 *
 * The plan {@code {}} pins nothing.
 * JOB is a script on the class path, whose name ends in {@code .sql}; a main class; or {@code META-INF/MANIFEST.MF}, for
 * the class that the manifest of the launcher's jar names.
 */
public final class GraphLauncher {
    private static final ObjectMapper JSON = new ObjectMapper();

    private GraphLauncher() {}

    public static void main(String[] words) throws Exception {
        String job = words[2];
        String[] arguments = Arrays.copyOfRange(words, 3, words.length);
        if (words[0].equals("describe")) {
            Files.write(Path.of(words[1]), JSON.writeValueAsBytes(describe(job, arguments)));
        } else {
            JsonNode plan = JSON.readTree(words[1]);
            start(job, arguments, plan.size() == 0 ? null : outline -> new Pinning(outline, plan).apply());
        }
    }

    /** Ends the job's main method. As an error, it passes the handlers that the job and Flink have for exceptions. */
    private static final class Described extends Error {
        private static final long serialVersionUID = 1L;
    }

    private static JsonNode describe(String job, String[] arguments) {
        AtomicReference<JsonNode> answer = new AtomicReference<>();
        try {
            start(job, arguments, outline -> {
                answer.set(outline.toJson());
                throw new Described();
            });
            answer.compareAndSet(null, refusal("its main method ended without executing a job"));
        } catch (Described | Exception | LinkageError e) {
            String cause = ExceptionUtils.findThrowable(e, JobRefusal.class)
                    .map(Throwable::getMessage)
                    .orElse("its main method failed with " + SqlErrors.rootCause(e));
            answer.compareAndSet(null, refusal(cause));
        }
        return answer.get();
    }

    private static JsonNode refusal(String cause) {
        return JSON.createObjectNode().put("refusal", cause);
    }

    /** @param beforeSubmitting null leaves the graph as it is */
    private static void start(String job, String[] arguments, Consumer<Outline> beforeSubmitting) throws Exception {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        SqlJob script = job.endsWith(".sql") ? new SqlJob(read(job, loader)) : null;
        InterceptingEnvironment.install((StreamGraph graph) -> {
            if (beforeSubmitting != null) {
                beforeSubmitting.accept(new Outline(graph, script == null ? null : script.sinkTables()));
            }
        });
        if (script != null) {
            script.execute();
            return;
        }
        String name = job.equals(JarFile.MANIFEST_NAME) ? mainClassOfOwnJar() : job;
        Method main;
        try {
            main = Class.forName(name, false, loader).getMethod("main", String[].class);
        } catch (ClassNotFoundException | NoSuchMethodException e) {
            throw new JobRefusal("it has no class " + name + " with a main method");
        }
        try {
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException e) {
            ExceptionUtils.rethrowException(e.getCause());
        }
    }

    private static String mainClassOfOwnJar() throws IOException, URISyntaxException {
        URL own = GraphLauncher.class.getProtectionDomain().getCodeSource().getLocation();
        try (JarFile jar = new JarFile(new File(own.toURI()))) {
            Attributes manifest = Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new)
                    .getMainAttributes();
            return Optional.ofNullable(manifest.getValue("program-class"))
                    .or(() -> Optional.ofNullable(manifest.getValue(Attributes.Name.MAIN_CLASS)))
                    .orElseThrow(() -> new JobRefusal("its manifest names no main class; give it with --job-class"));
        }
    }

    private static String read(String script, ClassLoader loader) throws IOException {
        try (InputStream text = loader.getResourceAsStream(script)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
