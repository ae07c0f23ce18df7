package org.snr.engine.spec;

import java.util.regex.Pattern;
import org.snr.network.BadInputException;

/** Keeps credentials out of configuration, journals and messages, which every viewer of the controller can read. */
public final class Secrets {
    private static final String KEY =
            "(?:password|passwd|secret|token|credentials?|(?:access|api|account|private)[._-]?key"
                    + "|secret[._-]?key|jaas\\.config|auth\\.payload)";
    private static final Pattern SETTING = Pattern.compile("(?i)" + KEY + "$|account\\.key\\.");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?i)(" + KEY + "[\"']?\\s*[=:,]\\s*)\\S.*");
    private static final Pattern ARGUMENT = Pattern.compile("(?is)-[\\w.-]*" + KEY + "|.*" + KEY + "=.+");
    private static final Pattern LOGIN = Pattern.compile("(://)[^/\\s:@]+:[^/\\s@]+@");

    private Secrets() {}

    /** Refuses an engine setting that holds a credential, without repeating its value. */
    public static void refuse(String key, String value) {
        if (SETTING.matcher(key).find() || LOGIN.matcher(value).find()) {
            throw new BadInputException(
                    "the setting " + key + " holds a secret, and settings are shown to every viewer;"
                            + " put it in the installation's own configuration");
        }
    }

    /** Refuses a job's argument that is a credential or introduces one. */
    static void refuseArgument(String argument) {
        if (ARGUMENT.matcher(argument).matches() || LOGIN.matcher(argument).find()) {
            throw new BadInputException("a --job-arg holds or introduces a secret, and arguments are shown to every"
                    + " viewer; let the job read it from a file on the workers");
        }
    }

    /** The text without what follows a secret's name on its line, and without logins in URLs. */
    public static String hide(String text) {
        return LOGIN.matcher(ASSIGNMENT.matcher(text).replaceAll("$1***")).replaceAll("$1***@");
    }
}
