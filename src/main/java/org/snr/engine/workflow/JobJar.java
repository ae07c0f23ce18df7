package org.snr.engine.workflow;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import org.snr.engine.driver.Driver;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.HostShell;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Deployment;
import org.snr.engine.spec.Cluster;
import org.snr.network.BadInputException;

/** Keeps a copy of each deployment's jar, so that a restart or a rollback runs it even after the file is replaced. */
final class JobJar {
    private JobJar() {}

    /** A digest of the files' contents. */
    static String digest(List<Path> files) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (Path file : files) {
                try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
                    in.transferTo(OutputStream.nullOutputStream());
                }
            }
            return String.format("%064x", new BigInteger(1, digest.digest()));
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new BadInputException("cannot read " + e.getMessage(), e);
        }
    }

    /** A digest of what the engine is given for this deployment's job. */
    static String digest(Deployment deployment) {
        try (Given jar = new Given(deployment)) {
            return digest(List.of(jar.file));
        }
    }

    /** The job's own jar, or a temporary one that only this user can read, with the engine's launcher in it. */
    private static final class Given implements AutoCloseable {
        private final boolean packed;
        private final Path file;

        Given(Deployment deployment) {
            packed = deployment.needsLauncher();
            file = packed
                    ? Driver.of(deployment.cluster()).pack(deployment.cluster(), deployment.job())
                    : deployment.jarAsAsked();
        }

        @Override
        public void close() {
            if (packed) {
                file.toFile().delete();
            }
        }
    }

    static void keep(Deployment deployment, Hosts hosts) throws EngineException, InterruptedException {
        if (deployment.jarDigest == null) {
            return;
        }
        HostShell shell = shell(deployment, hosts);
        String copy = HostShell.quote(deployment.jarCopy());
        if (shell.answer("if [ -f " + copy + " ]; then echo kept; fi\n").equals("kept")) {
            return;
        }
        String draft = copy + ".part";
        try (Given jar = new Given(deployment)) {
            shell.run("umask 077 && mkdir -p \"$(dirname " + copy + ")\" && cat > " + draft, jar.file);
        }
        shell.run("if sha256sum < " + draft + " | grep -q ^" + deployment.jarDigest + "; then mv " + draft + " " + copy
                + "; else rm " + draft + "; echo the jar has been replaced since it was placed >&2; exit 1; fi\n");
    }

    /** Deletes the copy, unless the deployment that stays, which may be null, uses it too. */
    static void drop(Deployment old, Deployment kept, Hosts hosts) throws InterruptedException {
        if (old == null
                || old.jarDigest == null
                || kept != null && kept.jarDigest != null && kept.jarCopy().equals(old.jarCopy())) {
            return;
        }
        try {
            shell(old, hosts).run("rm -f " + HostShell.quote(old.jarCopy()) + "\n");
        } catch (EngineException lostHost) {
            // A file on a host that is gone is no reason to fail a change that has been made.
            return;
        }
    }

    private static HostShell shell(Deployment deployment, Hosts hosts) throws EngineException, InterruptedException {
        return hosts.shell(
                deployment.cluster() instanceof Cluster.Started
                        ? deployment.host(deployment.master())
                        : deployment.cluster().host("", "127.0.0.1"));
    }
}
