package org.snr.engine;

import java.util.regex.Pattern;
import org.snr.network.BadInputException;

/** Keeps credentials out of configuration, journals and messages, which every viewer of the controller can read. */
final class Secrets {
    private static final String KEY =
            "(?:password|passwd|secret|token|credentials?|(?:access|api|account|private)[._-]?key"
                    + "|secret[._-]?key|jaas\\.config|auth\\.payload)";
    private static final Pattern SETTING = Pattern.compile("(?i)" + KEY + "$|account\\.key\\.");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?i)(" + KEY + "[\"']?\\s*[=:,]\\s*)\\S.*");
    private static final Pattern LOGIN = Pattern.compile("(://)[^/\\s:@]+:[^/\\s@]+@");

    private Secrets() {}

    /** Refuses an engine setting that holds a credential, without repeating its value. */
    static void refuse(String key, String value) {
        if (SETTING.matcher(key).find() || LOGIN.matcher(value).find()) {
            throw new BadInputException(
                    "the setting " + key + " holds a secret, and settings are shown to every viewer;"
                            + " put it in the installation's own configuration");
        }
    }

    /** The text without what follows a secret's name on its line, and without logins in URLs. */
    static String hide(String text) {
        return LOGIN.matcher(ASSIGNMENT.matcher(text).replaceAll("$1***")).replaceAll("$1***@");
    }
}
