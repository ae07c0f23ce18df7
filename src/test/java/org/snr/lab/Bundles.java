package org.snr.lab;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.osgi.framework.BundleActivator;

/** Runs a test's own class inside the lab's controller, as another app would run. */
public final class Bundles {
    private Bundles() {}

    /**
     * Packs the class, those nested in it and the resources as a bundle of its name, and starts that.
     * pom.xml lists such classes, to compile them for ONOS's Java.
     */
    public static void start(Lab lab, Class<? extends BundleActivator> activator, Path... resources)
            throws IOException {
        Manifest manifest = new Manifest();
        Map.of(
                        "Manifest-Version", "1.0",
                        "Bundle-ManifestVersion", "2",
                        "Bundle-SymbolicName", activator.getName(),
                        "Bundle-Activator", activator.getName(),
                        "DynamicImport-Package", "*")
                .forEach(manifest.getMainAttributes()::putValue);
        Path jar = lab.logs().resolve(activator.getSimpleName() + ".jar");
        String folder = activator.getPackageName().replace('.', '/');
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                DirectoryStream<Path> classes = Files.newDirectoryStream(
                        Path.of("target", "test-bundles", folder), activator.getSimpleName() + "{,$*}.class")) {
            for (Path file : classes) {
                out.putNextEntry(new JarEntry(folder + "/" + file.getFileName()));
                Files.copy(file, out);
            }
            for (Path file : resources) {
                out.putNextEntry(new JarEntry(file.getFileName().toString()));
                Files.copy(file, out);
            }
        }
        lab.console("bundle:install -s " + jar.toUri()).succeeded();
    }
}
