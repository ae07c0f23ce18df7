package org.snr.lab;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A place in the lab where programs run, as root: a host, a switch, or the controller's side. All share the files. */
public class Shell {
    final Session session;
    private final String name;

    /** The name is Mininet's, or null for the controller's side. */
    Shell(Session session, String name) {
        this.session = session;
        this.name = name;
    }

    /** Mininet's name, such as h3. A host's name resolves to its address throughout the lab. */
    public String name() {
        return name;
    }

    /** Runs a program to its end, which must come within two minutes. */
    public Outcome run(String... argv) {
        return run(Duration.ofMinutes(2), List.of(argv));
    }

    public Outcome run(Duration limit, List<String> argv) {
        return new Outcome(ask("run", Map.of("argv", argv, "seconds", limit.toSeconds())));
    }

    /** Starts a program that lives until it is killed or the lab ends, and returns its process id in the lab. */
    public int spawn(Path log, String... argv) {
        return ask("spawn", Map.of("argv", argv, "log", log.toAbsolutePath().toString()))
                .asInt();
    }

    private JsonNode ask(String command, Map<String, ?> arguments) {
        Map<String, Object> all = new HashMap<>(arguments);
        all.put("on", name);
        return session.ask(command, all);
    }
}
