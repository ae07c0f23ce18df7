package org.snr.engine.spec;

import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;

/**
 * What a cluster's {@code kind} names: a webhook, or an engine with its rules for the other fields. An engine's driver
 * is its kind, and is listed in META-INF/services under this class's name.
 */
public class ClusterKind {
    public static final ClusterKind WEBHOOK = new ClusterKind("webhook");

    private final String name;

    protected ClusterKind(String name) {
        this.name = name;
    }

    /** Every kind, by its name. */
    public static Map<String, ClusterKind> all() {
        return Known.KINDS;
    }

    /** A URL of the master's API, whose scheme every other must have. Where that is http, https does too. */
    public URI exampleUrl() {
        return URI.create("http://host:8081");
    }

    /** The ports that an operator may fix. */
    public Set<String> portNames() {
        return Set.of();
    }

    /** The fields that name a file which SNR needs to start this engine, each with what that file is. */
    public Map<String, String> requiredFiles() {
        return Map.of();
    }

    /** The fields that name a file which only some clusters need. */
    public Set<String> optionalFiles() {
        return Set.of();
    }

    /** Whether a job is submitted by a process, which needs an installation, rather than through the master's API. */
    public boolean hasClient() {
        return false;
    }

    @Override
    public final String toString() {
        return name;
    }

    /** Apart, because the drivers cannot be loaded until the class that they extend has been. */
    private static final class Known {
        static final Map<String, ClusterKind> KINDS = load();

        private static Map<String, ClusterKind> load() {
            Map<String, ClusterKind> kinds = new LinkedHashMap<>(Map.of(WEBHOOK.name, WEBHOOK));
            // Inside ONOS, the thread's own class loader is not the bundle's.
            ServiceLoader.load(ClusterKind.class, ClusterKind.class.getClassLoader())
                    .forEach(kind -> kinds.put(kind.name, kind));
            return Collections.unmodifiableMap(kinds);
        }
    }
}
