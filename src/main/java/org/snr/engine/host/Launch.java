package org.snr.engine.host;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snr.engine.spec.SiteHost;

/** What goes into a daemon's folder: files, and the shell script that runs there in the foreground. */
public final class Launch {
    public final Map<String, String> files = new LinkedHashMap<>();
    public final Map<String, Path> uploads = new LinkedHashMap<>();
    /** How often in a row it may crash before its keeper gives up; 0 for a server, which also has no good end. */
    public int tries;
    /** The file of the witnesses that it runs only with, from its own folder; empty if it needs none. */
    public String witnesses = "";

    /** How long it runs on without a witness. */
    public int unwitnessedSeconds;

    /** Whether the host's cron starts it after a reboot. */
    public boolean startsAtBoot;

    private final SiteHost host;
    private final StringBuilder script = new StringBuilder("set -e\n");

    public Launch(SiteHost host) {
        this.host = host;
        // An SSH session often has no locale, and Java would then garble arguments that are not ASCII.
        line("case ${LC_ALL:-${LC_CTYPE:-$LANG}} in *[Uu][Tt][Ff]*) ;; *) export LC_ALL=C.UTF-8 ;; esac");
        // What a killed JVM leaves behind then goes with the folder. The path must hold in children's folders too.
        line("mkdir -p tmp");
        line("tmp=$(printf '%s/tmp' \"$PWD\" | sed \"s/'/'\\\"'\\\"'/g\")");
        line("export JAVA_TOOL_OPTIONS=\"'-Djava.io.tmpdir=$tmp' $JAVA_TOOL_OPTIONS\"");
        if (host.javaHome != null) {
            export("JAVA_HOME", host.javaHome);
        }
    }

    /** Adds shell code as it is; users' text in it must be {@linkplain HostShell#quote quoted}. */
    public Launch line(String code) {
        script.append(code).append('\n');
        return this;
    }

    public Launch export(String variable, String value) {
        return line("export " + variable + "=" + HostShell.quote(value));
    }

    /** Makes ./conf a copy of the installation's own configuration, which stays as it is. */
    public Launch copyConfiguration() {
        String base = HostShell.quote(host.home + "/conf");
        return line("rm -rf conf; mkdir conf")
                .line("if [ -d " + base + " ]; then cp -RL " + base + "/. conf; chmod -R u+w conf; fi");
    }

    /** Makes the servers of this daemon and its children listen on the host's bind address, through the plug-in's agent. */
    public Launch bindThroughAgent(Path plugin) {
        uploads.put("plugin.jar", plugin);
        return line("export JAVA_TOOL_OPTIONS=\"$JAVA_TOOL_OPTIONS \\\"-javaagent:$PWD/plugin.jar=" + host.bindAddress
                + "\\\"\"");
    }

    public Launch exec(List<String> command) {
        return line("exec " + HostShell.quote(command));
    }

    String script() {
        return script.toString();
    }
}
