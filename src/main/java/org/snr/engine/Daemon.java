package org.snr.engine;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** One process that SNR starts, with its children. Part of the journal. */
final class Daemon {
    enum Role {
        ZOOKEEPER,
        MASTER,
        WORKER,
        /** Runs a job's main class: Spark's driver, or Storm's submitter. It is never started a second time. */
        CLIENT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Unique, and safe in a path. Every process of the daemon carries it in its environment. */
    String id;

    Role role;
    String site;
    String address;
    int slots;
    /** A digest of all that the daemon was started with. A move keeps the daemons whose digest stays. */
    String digest;

    String workDir;
    Map<String, Integer> ports = new TreeMap<>();

    String folder() {
        return workDir + "/" + id;
    }

    int port(String use) {
        return ports.get(use);
    }

    /** The same daemon, in a folder of its own. */
    Daemon copy(String suffix) {
        Daemon copy = Ledger.JSON.convertValue(Ledger.JSON.valueToTree(this), Daemon.class);
        copy.id += "-" + suffix;
        return copy;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Daemon && id.equals(((Daemon) other).id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }
}
