package org.snr.engine.host;

import static org.snr.engine.host.HostShell.quote;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.snr.engine.spec.SiteHost;

/** What a host has, read before anything is started on it: the installation, a work folder and free ports. */
public final class HostFacts {
    /** A default port that is taken gives way to one this much higher, so placements can share a host. */
    private static final int PORT_STEP = 1000;

    private static final int PORT_TRIES = 20;
    private static final String CLAIM = HostShell.script("claim-ports.sh");

    private final Set<Integer> taken = new HashSet<>();
    private final SiteHost host;
    private String workDir;
    /** Null where ports are not claimed: in a preview, and on SNR's own machine. */
    private HostShell shell;

    private String release = "";

    /** A host that is not asked, for a preview. */
    public HostFacts(SiteHost host) {
        this.host = host;
        // A quoted tilde would look right, and name a folder that is dangerous to remove.
        workDir = Objects.requireNonNullElse(host.workDir, "HOME/.snr");
    }

    /** @param mainJar a glob that matches one file in every installation */
    public static HostFacts read(Hosts hosts, SiteHost host, String mainJar)
            throws EngineException, InterruptedException {
        String work = host.workDir == null ? "\"$HOME/.snr\"" : quote(host.workDir);
        String script = "fail() { printf '%s\\n' \"$*\" >&2; exit 1; }\n"
                + "home=" + quote(host.home) + "\n"
                + "[ -d \"$home\" ] || fail \"there is no folder $home\"\n"
                + "set -- \"$home\"/" + mainJar + "\n"
                + "[ -e \"$1\" ] || fail \"$home is not the engine's installation: it has no " + mainJar
                + "\"\n"
                + "command -v flock >/dev/null && command -v setsid >/dev/null || fail util-linux is not installed\n"
                + "command -v bash >/dev/null && command -v timeout >/dev/null || fail bash or coreutils is not installed\n"
                + "mkdir -p " + work + " && [ -w " + work + " ] || fail cannot write to " + work + "\n"
                + "printf 'release %s\\nwork %s\\n' \"${1##*/}\" " + work + "\n"
                + "cat /proc/net/tcp /proc/net/tcp6 2>/dev/null | awk '$4 == \"0A\" { print \"listener\", $2 }'\n";
        HostFacts facts = new HostFacts(host);
        facts.shell = host.isLocal() ? null : hosts.shell(host);
        for (String line : hosts.shell(host).run(script).split("\n")) {
            String value = line.substring(line.indexOf(' ') + 1);
            if (line.startsWith("release ")) {
                facts.release = value;
            } else if (line.startsWith("work ")) {
                facts.workDir = value;
            } else if (line.startsWith("listener ")) {
                // On any address: Storm tests its port on all of them.
                facts.taken.add(Integer.parseInt(value.substring(value.indexOf(':') + 1), 16));
            }
        }
        return facts;
    }

    /** The file name of the installation's main jar, which holds its version. */
    public String release() {
        return release;
    }

    public String workDir() {
        return workDir;
    }

    public void reserve(int port) {
        taken.add(port);
    }

    /** Takes free ports for one daemon, by their use. They move together: idle Storm slots do not listen. */
    public Map<String, Integer> takePorts(
            String daemon, Map<String, Integer> defaults, Map<String, Integer> fixed, int slots)
            throws EngineException, InterruptedException {
        String problem = "";
        for (int shift = 0; shift < PORT_TRIES * PORT_STEP; shift += PORT_STEP) {
            Map<String, Integer> ports = new TreeMap<>();
            Set<Integer> needed = new HashSet<>();
            problem = "";
            for (String use : defaults.keySet()) {
                int first = fixed.getOrDefault(use, defaults.get(use) + shift);
                ports.put(use, first);
                for (int port = first; port < first + (use.equals("slots") ? slots : 1); port++) {
                    if (taken.contains(port) || !needed.add(port)) {
                        problem = "port " + port + " is taken; free it, or change ports." + use;
                    }
                }
            }
            if (problem.isEmpty()) {
                problem = claim(daemon, needed);
            }
            if (problem.isEmpty()) {
                taken.addAll(needed);
                return ports;
            }
        }
        throw new EngineException(host + ": " + problem);
    }

    /** Returns what stands in the way, or the empty text. */
    private String claim(String daemon, Set<Integer> ports) throws EngineException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(host.address, workDir + "/" + daemon));
        ports.forEach(port -> words.add(String.valueOf(port)));
        String port = shell == null ? "" : shell.answer("set -- " + quote(words) + "\n" + CLAIM);
        return port.isEmpty()
                ? ""
                : "port " + port + " belongs to another daemon of SNR; remove its placement, or change ports";
    }
}
