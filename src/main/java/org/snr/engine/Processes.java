package org.snr.engine;

import static org.snr.engine.Shell.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Starts, watches and stops daemons on Linux hosts.
 *
 * <p>A daemon holds a lock in its folder for as long as it lives, so starting it again does nothing. It and its
 * children are known by a mark in their environment: unlike a process id, that cannot come to mean another process.
 */
final class Processes {
    private static final int TENTHS_UNTIL_KILL = 200;
    private static final int LOG_LINES = 12;

    private final Hosts hosts;

    Processes(Hosts hosts) {
        this.hosts = hosts;
    }

    void start(Deployment deployment, Daemon daemon) throws EngineException, InterruptedException {
        Launch launch = deployment.driver().launch(deployment, daemon);
        Shell shell = hosts.shell(deployment, daemon);
        for (Map.Entry<String, Path> upload : launch.uploads.entrySet()) {
            shell.run(uploadCommand(daemon, upload.getKey()), upload.getValue());
        }
        shell.run(startScript(daemon, launch));
    }

    /** What {@link #start} would run, in a shell's notation. */
    static List<String> preview(Deployment deployment, Daemon daemon) {
        Launch launch = deployment.driver().launch(deployment, daemon);
        Site site = deployment.site(daemon);
        List<String> lines = new ArrayList<>(List.of("# The " + daemon.role + " at " + site));
        launch.uploads.forEach(
                (name, file) -> lines.add(quote(Shell.command(deployment.cluster(), site, uploadCommand(daemon, name)))
                        + " < " + quote(file.toString())));
        String script = startScript(daemon, launch);
        lines.add(quote(Shell.command(deployment.cluster(), site, "sh -s")) + " "
                + hereDocument("END_OF_SCRIPT", script).stripTrailing());
        return lines;
    }

    private static String enter(Daemon daemon) {
        return "mkdir -p -m 700 " + quote(daemon.folder()) + " && cd " + quote(daemon.folder());
    }

    private static String uploadCommand(Daemon daemon, String name) {
        return enter(daemon) + " && cat > upload && mv upload " + name;
    }

    private static String startScript(Daemon daemon, Launch launch) {
        StringBuilder script = new StringBuilder(enter(daemon) + " || exit\nset -e\n");
        script.append("exec 9>>lock\nflock -n 9 || exit 0\n");
        boolean once = daemon.role == Daemon.Role.CLIENT;
        if (once) {
            script.append("if [ -e pid ]; then exit 0; fi\n");
        }
        Map<String, String> files = new LinkedHashMap<>(launch.files);
        files.put("run.sh", launch.script());
        files.forEach((name, text) -> script.append("cat > " + name + " " + hereDocument("END_OF_FILE", text)));
        return script + mark(daemon) + " setsid " + (once ? "sh -c 'sh run.sh; echo $? > status'" : "sh run.sh")
                + " >> out.log 2>&1 < /dev/null &\necho $! > pid\n";
    }

    /** The text, which ends in a newline, as a here-document whose end it cannot imitate. */
    private static String hereDocument(String name, String text) {
        String end = name;
        while (text.contains(end)) {
            end += "_";
        }
        return "<<'" + end + "'\n" + text + end + "\n";
    }

    private static String mark(Daemon daemon) {
        return "SNR_DAEMON=" + daemon.id;
    }

    /** Empty while the daemon runs; then a client's exit status, or -1. */
    OptionalInt ended(Deployment deployment, Daemon daemon) throws EngineException, InterruptedException {
        String said = lastLine(hosts.shell(deployment, daemon)
                .run("cd " + quote(daemon.folder()) + " 2>/dev/null || { echo -1; exit; }\n"
                        + "if flock -n lock true; then cat status 2>/dev/null || echo -1; else echo alive; fi\n"));
        return said.matches("-?\\d+") ? OptionalInt.of(Integer.parseInt(said)) : OptionalInt.empty();
    }

    /** A login script may print before a command does. */
    private static String lastLine(String output) {
        return output.substring(output.lastIndexOf('\n') + 1);
    }

    void requireAlive(Deployment deployment, Collection<Daemon> daemons) throws EngineException, InterruptedException {
        hosts.each(daemons, daemon -> {
            if (ended(deployment, daemon).isPresent()) {
                throw failure(deployment, daemon, "the " + daemon.role + " ended");
            }
        });
    }

    /** The cause, with the host before it and the end of the daemon's logs after it. Stack frames are left out. */
    EngineException failure(Deployment deployment, Daemon daemon, String cause)
            throws EngineException, InterruptedException {
        Shell shell = hosts.shell(deployment, daemon);
        String logs = shell.run("for log in " + quote(daemon.folder()) + "/out.log " + quote(daemon.folder())
                + "/logs/*.err " + quote(daemon.folder()) + "/logs/*.log; do\n"
                + "  [ -s \"$log\" ] || continue\n"
                + "  printf 'The end of %s:\\n' \"$log\"\n"
                + "  tail -n 2000 \"$log\" | grep -avE '^[[:space:]]*(at |\\.\\.\\. |$)' | tail -n " + LOG_LINES
                + " | cut -c 1-300 | sed 's/^/  /'\n"
                + "done\n");
        return shell.failure(cause + (logs.isEmpty() ? ", and its log is empty" : "\n" + logs));
    }

    /** Signals the daemon's first process alone. */
    void signal(Deployment deployment, Daemon daemon, String signal) throws EngineException, InterruptedException {
        hosts.shell(deployment, daemon)
                .run("pid=$(cat " + quote(daemon.folder()) + "/pid) || exit 0\n"
                        + "if grep -qsxzF " + mark(daemon) + " /proc/$pid/environ; then kill -s " + signal
                        + " $pid; fi\n");
    }

    /** Ends the daemon and its children, and deletes its data, but not its scripts and logs. */
    void stop(Deployment deployment, Daemon daemon) throws EngineException, InterruptedException {
        hosts.shell(deployment, daemon)
                .run("tries=0; signal=TERM\n"
                        + "while pids=$(grep -lsxzF " + mark(daemon) + " /proc/[0-9]*/environ | cut -d/ -f3);"
                        + " [ -n \"$pids\" ]; do\n"
                        + "  tries=$((tries + 1))\n"
                        + "  [ $tries -le " + TENTHS_UNTIL_KILL + " ] || signal=KILL\n"
                        + "  [ $tries -le " + (TENTHS_UNTIL_KILL + 50)
                        + " ] || { echo processes $pids survive SIGKILL >&2; exit 1; }\n"
                        + "  kill -s $signal $pids 2>/dev/null\n"
                        + "  sleep 0.1\n"
                        + "done\n"
                        + "cd " + quote(daemon.folder()) + " 2>/dev/null || exit 0\n"
                        + "rm -rf conf data tmp ./*.jar\n");
    }
}
