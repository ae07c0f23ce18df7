package org.snr.engine.host;

import static org.snr.engine.host.HostShell.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.snr.engine.spec.SiteHost;

/**
 * Starts, watches and stops one daemon on a Linux host.
 *
 * <p>A script on the host, keep.sh, starts the daemon again whenever it ends. That keeper holds a lock in the
 * folder for as long as it lives, so starting it again does nothing. The daemon and its
 * children are known by a mark in their environment: unlike a process id, that cannot come to mean another process.
 */
public final class DaemonProcess {
    /** The file in the master's folder that lists an address and a port for each witness. */
    public static final String WITNESSES = "witnesses";

    private static final String KEEPER = HostShell.script("keep.sh");
    private static final String AT_BOOT = HostShell.script("at-boot.sh");
    private static final int TENTHS_UNTIL_KILL = 200;
    private static final int LOG_LINES = 12;
    private static final String NO_CRON = "no-cron";

    private final Hosts hosts;
    private final SiteHost host;
    private final String mark;
    private final String folder;
    private final String id;

    public DaemonProcess(Hosts hosts, SiteHost host, String id, String folder) {
        this.hosts = hosts;
        this.host = host;
        this.id = id;
        this.mark = "SNR_DAEMON=" + id;
        this.folder = quote(folder);
    }

    /** Returns whether cron will start it after a reboot. */
    public boolean start(Launch launch) throws EngineException, InterruptedException {
        for (Map.Entry<String, Path> upload : launch.uploads.entrySet()) {
            hosts.shell(host).run(uploadCommand(upload.getKey()), upload.getValue());
        }
        return !hosts.shell(host).answer(startScript(launch)).equals(NO_CRON);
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

    /** Runs a script in the daemon's folder, and returns the last line that it prints. */
    public String inFolder(String script) throws EngineException, InterruptedException {
        return hosts.shell(host).answer(enter() + " || exit\n" + script);
    }

    /** Replaces a file of the folder in one step. */
    public void write(String name, List<String> lines) throws EngineException, InterruptedException {
        String text = lines.stream().map(line -> line + "\n").collect(Collectors.joining());
        inFolder("set -e; mkdir -p data; cat > " + name + ".new " + hereDocument("END_OF_FILE", text) + "mv " + name
                + ".new " + name + "\n");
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
        // A client that has run is never started afresh.
        script.append(launch.tries > 0 ? "if [ -e run.sh ]; then exit 0; fi\n" : "rm -f stopped crashed cut-off\n");
        Map<String, String> files = new LinkedHashMap<>(launch.files);
        files.put("daemon", id + " " + launch.tries + " " + launch.unwitnessedSeconds + " " + launch.witnesses + "\n");
        files.put("keep.sh", KEEPER);
        files.put("run.sh", launch.script());
        if (launch.startsAtBoot) {
            files.put("at-boot.sh", AT_BOOT);
        }
        files.forEach((name, text) -> script.append("cat > " + name + " " + hereDocument("END_OF_FILE", text)));
        // Cron's environment is not that of an SSH session.
        script.append("export -p | grep -E '^export (PATH|JAVA_HOME|JAVA_TOOL_OPTIONS)=' > environment || true\n");
        script.append("exec 9>&-\nsh keep.sh\n");
        return script + (launch.startsAtBoot ? "sh at-boot.sh on || echo " + NO_CRON + "\n" : "");
    }

    /** Starts the daemon's keeper again, with the files that it has, unless it was stopped or has given up. */
    public void revive() throws EngineException, InterruptedException {
        run("if [ -f " + folder + "/keep.sh ]; then sh " + folder + "/keep.sh; fi\n");
    }

    /** The text, which ends in a newline, as a here-document whose end it cannot imitate. */
    private static String hereDocument(String name, String text) {
        String end = name;
        while (text.contains(end)) {
            end += "_";
        }
        return "<<'" + end + "'\n" + text + end + "\n";
    }

    public DaemonState state() throws EngineException, InterruptedException {
        return new DaemonState(
                hosts.shell(host).answer("cd " + folder + " 2>/dev/null || exit 0\n" + DaemonState.SCRIPT));
    }

    /** The last line of the daemon's output that begins with an exception, or the empty text. */
    public String lastException() throws EngineException, InterruptedException {
        return hosts.shell(host)
                .answer("tail -n 5000 " + folder + "/out.log 2>/dev/null | grep -aE '^(Exception in|Caused by: )'"
                        + " | tail -n 1 | cut -c 1-300\n");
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

    /** Ends the daemon and its children, and deletes its data and keys, but not its scripts and logs. */
    public void stop() throws EngineException, InterruptedException {
        run("touch " + folder + "/stopped 2>/dev/null\ntries=0; signal=TERM\n"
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
                + "if [ -f at-boot.sh ]; then sh at-boot.sh off; fi\n"
                + "rm -rf conf data tmp " + DaemonKeys.FOLDER + " " + WITNESSES + " ./*.jar\n");
    }
}
