package org.snr.engine.host;

import static org.snr.engine.host.HostShell.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.snr.engine.spec.SiteHost;

/**
 * Starts, watches and stops one daemon on a Linux host.
 *
 * <p>A daemon holds a lock in its folder for as long as it lives, so starting it again does nothing. It and its
 * children are known by a mark in their environment: unlike a process id, that cannot come to mean another process.
 */
public final class DaemonProcess {
    private static final int TENTHS_UNTIL_KILL = 200;
    private static final int LOG_LINES = 12;

    private final Hosts hosts;
    private final SiteHost host;
    private final String mark;
    private final String folder;
    private final boolean once;

    /** @param once whether it is never started a second time, and its exit status is kept */
    public DaemonProcess(Hosts hosts, SiteHost host, String id, String folder, boolean once) {
        this.hosts = hosts;
        this.host = host;
        this.mark = "SNR_DAEMON=" + id;
        this.folder = quote(folder);
        this.once = once;
    }

    public void start(Launch launch) throws EngineException, InterruptedException {
        for (Map.Entry<String, Path> upload : launch.uploads.entrySet()) {
            hosts.shell(host).run(uploadCommand(upload.getKey()), upload.getValue());
        }
        run(startScript(launch));
    }

    /** What {@link #start} would run, in a shell's notation. */
    public List<String> preview(Launch launch) {
        List<String> lines = new ArrayList<>();
        launch.uploads.forEach((name, file) ->
                lines.add(quote(HostShell.command(host, uploadCommand(name))) + " < " + quote(file.toString())));
        lines.add(quote(HostShell.command(host, "sh -s")) + " "
                + hereDocument("END_OF_SCRIPT", startScript(launch)).stripTrailing());
        return lines;
    }

    private String run(String script) throws EngineException, InterruptedException {
        return hosts.shell(host).run(script);
    }

    private String enter() {
        return "mkdir -p -m 700 " + folder + " && cd " + folder;
    }

    private String uploadCommand(String name) {
        return enter() + " && cat > upload && mv upload " + name;
    }

    private String startScript(Launch launch) {
        StringBuilder script = new StringBuilder(enter() + " || exit\nset -e\n");
        script.append("exec 9>>lock\nflock -n 9 || exit 0\n");
        if (once) {
            script.append("if [ -e pid ]; then exit 0; fi\n");
        }
        Map<String, String> files = new LinkedHashMap<>(launch.files);
        files.put("run.sh", launch.script());
        files.forEach((name, text) -> script.append("cat > " + name + " " + hereDocument("END_OF_FILE", text)));
        return script + mark + " setsid " + (once ? "sh -c 'sh run.sh; echo $? > status'" : "sh run.sh")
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

    /** Empty while the daemon runs; then a client's exit status, or -1. */
    public OptionalInt ended() throws EngineException, InterruptedException {
        String output = run("cd " + folder + " 2>/dev/null || { echo -1; exit; }\n"
                + "if flock -n lock true; then cat status 2>/dev/null || echo -1; else echo alive; fi\n");
        // A login script may print before a command does.
        String said = output.substring(output.lastIndexOf('\n') + 1);
        return said.matches("-?\\d+") ? OptionalInt.of(Integer.parseInt(said)) : OptionalInt.empty();
    }

    /** The cause, with the host before it and the end of the daemon's logs after it. Stack frames are left out. */
    public EngineException failure(String cause) throws EngineException, InterruptedException {
        String logs = run("for log in " + folder + "/out.log " + folder
                + "/logs/*.err " + folder + "/logs/*.log; do\n"
                + "  [ -s \"$log\" ] || continue\n"
                + "  printf 'The end of %s:\\n' \"$log\"\n"
                + "  tail -n 2000 \"$log\" | grep -avE '^[[:space:]]*(at |\\.\\.\\. |$)' | tail -n " + LOG_LINES
                + " | cut -c 1-300 | sed 's/^/  /'\n"
                + "done\n");
        return hosts.shell(host).failure(cause + (logs.isEmpty() ? ", and its log is empty" : "\n" + logs));
    }

    /** Signals the daemon's first process alone. */
    public void signal(String signal) throws EngineException, InterruptedException {
        run("pid=$(cat " + folder + "/pid) || exit 0\n"
                + "if grep -qsxzF " + mark + " /proc/$pid/environ; then kill -s " + signal
                + " $pid; fi\n");
    }

    /** Ends the daemon and its children, and deletes its data, but not its scripts and logs. */
    public void stop() throws EngineException, InterruptedException {
        run("tries=0; signal=TERM\n"
                + "while pids=$(grep -lsxzF " + mark + " /proc/[0-9]*/environ | cut -d/ -f3);"
                + " [ -n \"$pids\" ]; do\n"
                + "  tries=$((tries + 1))\n"
                + "  [ $tries -le " + TENTHS_UNTIL_KILL + " ] || signal=KILL\n"
                + "  [ $tries -le " + (TENTHS_UNTIL_KILL + 50)
                + " ] || { echo processes $pids survive SIGKILL >&2; exit 1; }\n"
                + "  kill -s $signal $pids 2>/dev/null\n"
                + "  sleep 0.1\n"
                + "done\n"
                + "cd " + folder + " 2>/dev/null || exit 0\n"
                + "rm -rf conf data tmp ./*.jar\n");
    }
}
