package org.snr.engine.flink;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.snr.engine.host.Launch;

/** Packs one class as a Java agent, in text that can travel in a script. */
final class AgentJar {
    private AgentJar() {}

    static void add(Launch launch, Class<?> agent, String argument) {
        String name = agent.getSimpleName();
        launch.files.put(name + ".base64", base64(agent) + "\n");
        launch.line("base64 -d " + name + ".base64 > " + name + ".jar")
                .line("export JVM_ARGS=\"$JVM_ARGS -javaagent:" + name + ".jar=" + argument + "\"");
    }

    private static String base64(Class<?> agent) {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", agent.getName());
        String entry = agent.getName().replace('.', '/') + ".class";
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest);
                InputStream code = agent.getResourceAsStream("/" + entry)) {
            jar.putNextEntry(new JarEntry(entry));
            code.transferTo(jar);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }
}
