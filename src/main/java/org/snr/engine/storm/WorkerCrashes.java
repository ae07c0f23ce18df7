package org.snr.engine.storm;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.snr.engine.driver.Master;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.HostShell;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;

/** Tells a topology whose workers crash from one that only reports errors, by how often its workers have been started. */
final class WorkerCrashes {
    /** In a supervisor's folder, as the plug-in writes it. */
    static final String LAUNCHES = "data/launches";

    private static final Pattern LAUNCH = Pattern.compile("(\\d+)=(-?\\d+)");
    private static final String ERROR_TEXT = "1";
    private static final String ERROR_TIME = "2";
    private static final int RECENT_SECONDS = 45;
    private static final int WINDOW_SECONDS = 300;
    private static final int MOST_LAUNCHES = 5;

    /** For each worker's host and port, how many seconds ago it was started each time, the latest last. */
    private final Map<String, List<Long>> launches = new ConcurrentHashMap<>();

    WorkerCrashes(Deployment deployment, Hosts hosts, String topology) throws InterruptedException {
        String script = "now=$(date +%s); tail -n 500 " + LAUNCHES
                + " 2> /dev/null | while read -r time topology port; do\n"
                + "  [ \"$topology\" != " + HostShell.quote(topology) + " ] || printf '%s ' $port=$((now - time))\n"
                + "done\n";
        try {
            hosts.each(
                    deployment.daemons(Role.WORKER),
                    supervisor -> LAUNCH.matcher(
                                    deployment.process(supervisor, hosts).inFolder(script))
                            .results()
                            .forEach(launch -> launches.computeIfAbsent(
                                            supervisor.address + ":" + launch.group(1), slot -> new ArrayList<>())
                                    .add(Long.valueOf(launch.group(2)))));
        } catch (EngineException silentHost) {
            // The topology must still be found, to be moved away from that host.
            return;
        }
    }

    /** Whether Nimbus's last report of a worker is older than the worker's process. */
    boolean isStartingAgain(String host, int port, long reportedUptimeSeconds) {
        List<Long> ages = launches.getOrDefault(host + ":" + port, List.of());
        return ages.size() > 1 && reportedUptimeSeconds > ages.get(ages.size() - 1) + 1;
    }

    /** @param errors each component's errors, as Nimbus lists them */
    Optional<Master.Status> status(JsonNode errors) {
        long now = Instant.now().getEpochSecond();
        Optional<JsonNode> error = errors.findParents(ERROR_TIME).stream()
                .filter(entry -> entry.get(ERROR_TIME).asLong() > now - RECENT_SECONDS)
                .max(Comparator.comparingLong(entry -> entry.get(ERROR_TIME).asLong()));
        long most = launches.values().stream()
                .filter(ages -> ages.size() > 1 && ages.get(ages.size() - 1) < RECENT_SECONDS)
                .mapToLong(ages ->
                        ages.stream().filter(age -> age < WINDOW_SECONDS).count())
                .max()
                .orElse(0);
        if (error.isEmpty() || most == 0) {
            return Optional.empty();
        }
        String cause = Master.cause(error.get().path(ERROR_TEXT).asText());
        return Optional.of(
                most > MOST_LAUNCHES
                        ? new Master.Status(Master.Status.State.FAILED, "a worker keeps crashing: " + cause)
                        : new Master.Status(Master.Status.State.STARTING, "a worker has crashed: " + cause));
    }
}
