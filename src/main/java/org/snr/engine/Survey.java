package org.snr.engine;

import static org.snr.engine.Shell.quote;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What a host has, read before anything is started on it: the installation, a work folder and free ports. */
final class Survey {
    /** A default port that is taken gives way to one this much higher, so placements can share a host. */
    private static final int PORT_STEP = 1000;

    private static final int PORT_TRIES = 20;

    private final Set<Integer> taken = new HashSet<>();
    /** Until the host is asked. A quoted tilde would look right, and name a folder that is dangerous to remove. */
    private String workDir = "HOME/.snr";

    private String release = "";

    private Survey() {}

    /** A host of which nothing is known, for a preview. */
    static Survey blank(Site site) {
        Survey survey = new Survey();
        survey.workDir = Optional.ofNullable(site.workDir).orElse(survey.workDir);
        return survey;
    }

    static Survey of(Shell shell, Site site, Driver driver) throws EngineException, InterruptedException {
        String work = site.workDir == null ? "\"$HOME/.snr\"" : quote(site.workDir);
        String report = shell.run("fail() { printf '%s\\n' \"$*\" >&2; exit 1; }\n"
                + "home=" + quote(site.home) + "\n"
                + "[ -d \"$home\" ] || fail \"there is no folder $home\"\n"
                + "set -- \"$home\"/" + driver.landmark() + "\n"
                + "[ -e \"$1\" ] || fail \"$home is not the engine's installation: it has no " + driver.landmark()
                + "\"\n"
                + "command -v flock >/dev/null && command -v setsid >/dev/null || fail util-linux is not installed\n"
                + "mkdir -p " + work + " && [ -w " + work + " ] || fail cannot write to " + work + "\n"
                + "printf 'release %s\\nwork %s\\n' \"${1##*/}\" " + work + "\n"
                + "cat /proc/net/tcp /proc/net/tcp6 2>/dev/null | awk '$4 == \"0A\" { print \"listener\", $2 }'\n");
        Survey survey = new Survey();
        for (String line : report.split("\n")) {
            String value = line.substring(line.indexOf(' ') + 1);
            if (line.startsWith("release ")) {
                survey.release = value;
            } else if (line.startsWith("work ")) {
                survey.workDir = value;
            } else if (line.startsWith("listener ")) {
                // On any address: Storm tests its port on all of them.
                survey.taken.add(Integer.parseInt(value.substring(value.indexOf(':') + 1), 16));
            }
        }
        return survey;
    }

    /** The file name of the installation's main jar, which holds its version. */
    String release() {
        return release;
    }

    /** Gives the daemon its folder and its ports. Those move together: idle Storm slots do not listen. */
    void settle(Deployment deployment, Daemon daemon) throws EngineException {
        daemon.workDir = workDir;
        Map<String, Integer> defaults = deployment.driver().ports().get(daemon.role);
        String problem = "";
        for (int shift = 0; shift < PORT_TRIES * PORT_STEP; shift += PORT_STEP) {
            Map<String, Integer> ports = new TreeMap<>();
            Set<Integer> needed = new HashSet<>();
            problem = "";
            for (String use : defaults.keySet()) {
                int first = deployment.cluster().port(use).orElse(defaults.get(use) + shift);
                ports.put(use, first);
                for (int port : IntStream.range(first, first + (use.equals("slots") ? daemon.slots : 1))
                        .toArray()) {
                    if (taken.contains(port) || !needed.add(port)) {
                        problem = "port " + port + " is taken; free it, or change ports." + use;
                    }
                }
            }
            if (problem.isEmpty()) {
                taken.addAll(needed);
                daemon.ports = ports;
                return;
            }
        }
        throw new EngineException(deployment.site(daemon) + ": " + problem);
    }
}
