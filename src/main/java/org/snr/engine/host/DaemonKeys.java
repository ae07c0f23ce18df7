package org.snr.engine.host;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Map;
import org.snr.engine.spec.SiteHost;
import org.snr.http.KeyRing;

/**
 * The keys in a daemon's folder. They are made in the master's folder and copied from there over SSH, so SNR stores
 * none, and any controller that may log in to the hosts can carry on.
 */
public final class DaemonKeys {
    public static final String FOLDER = "keys";
    public static final String OWN = FOLDER + "/" + KeyRing.OWN_FILE;
    public static final String TRUSTED = FOLDER + "/" + KeyRing.TRUSTED_FILE;

    private static final int DAYS = 36_500;

    private DaemonKeys() {}

    /** Makes one self-signed key for the whole cluster, unless the folder has keys. */
    public static void make(DaemonProcess daemon, SiteHost host)
            throws IOException, GeneralSecurityException, EngineException, InterruptedException {
        String keytool = host.javaHome == null
                ? "\"${JAVA_HOME:+$JAVA_HOME/bin/}keytool\""
                : HostShell.quote(host.javaHome + "/bin/keytool");
        // It starts a day ago, since the hosts' clocks may differ.
        String last =
                daemon.inFolder("set -e; umask 077\nif [ -d " + FOLDER + " ]; then echo present; exit; fi\nrm -f made\n"
                        + keytool + " -genkeypair -alias snr -dname CN=snr -ext san=ip:" + host.address
                        + " -keyalg EC -keysize 256 -startdate -1d -validity " + DAYS + " -storetype PKCS12 -storepass "
                        + KeyRing.PASSWORD + " -keystore made >&2 < /dev/null\nbase64 -w 0 made; rm made\n");
        if (!last.equals("present")) {
            byte[] made = Base64.getDecoder().decode(last);
            give(daemon, new KeyRing(made, made, KeyRing.PASSWORD).toFiles());
        }
    }

    /** Writes the files, unless the folder has keys. */
    public static void give(DaemonProcess daemon, Map<String, byte[]> files)
            throws EngineException, InterruptedException {
        StringBuilder script = new StringBuilder(
                "set -e; umask 077\nif [ -d " + FOLDER + " ]; then exit; fi\nrm -rf draft; mkdir draft\n");
        files.forEach((name, contents) -> script.append(
                "base64 -d > draft/" + name + " <<END\n" + Base64.getEncoder().encodeToString(contents) + "\nEND\n"));
        daemon.inFolder(script + "mv draft " + FOLDER + "\n");
    }

    /** The files, by their names. */
    public static Map<String, byte[]> read(DaemonProcess daemon) throws EngineException, InterruptedException {
        String[] stores = daemon.inFolder("set -e; base64 -w 0 " + OWN + "; printf ' '; base64 -w 0 " + TRUSTED + "\n")
                .split(" ");
        return Map.of(
                KeyRing.OWN_FILE, Base64.getDecoder().decode(stores[0]),
                KeyRing.TRUSTED_FILE, Base64.getDecoder().decode(stores[1]));
    }
}
