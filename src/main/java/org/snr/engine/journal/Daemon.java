package org.snr.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.snr.json.JsonValues;

/** One process that SNR starts, with its children. */
public final class Daemon {
    public enum Role {
        ZOOKEEPER,
        MASTER,
        WORKER,
        /** Runs a job's main class: Spark's driver, or Storm's submitter. Each submission has one of its own. */
        CLIENT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Unique, and safe in a path. Every process of the daemon carries it in its environment. */
    @JsonProperty("id")
    public String id;

    @JsonProperty("role")
    public Role role;

    @JsonProperty("site")
    public String site;

    @JsonProperty("address")
    public String address;

    @JsonProperty("slots")
    public int slots;
    /** A digest of all that the daemon was started with. A move keeps the daemons whose digest stays. */
    @JsonProperty("digest")
    public String digest;

    @JsonProperty("workDir")
    public String workDir;

    @JsonProperty("ports")
    public Map<String, Integer> ports = new TreeMap<>();

    public String folder() {
        return workDir + "/" + id;
    }

    public int port(String use) {
        return ports.get(use);
    }

    /** The same daemon, in a folder of its own. */
    public Daemon copy(String suffix) {
        Daemon copy = JsonValues.value(JsonValues.tree(this), Daemon.class);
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
