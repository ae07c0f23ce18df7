package org.snr.flink;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts Flink's complaint about a script in one line, with its place and without the script's secrets. */
final class SqlErrors {
    private static final String SECRET_NAME =
            "(?i:password|passwd|pwd|secret|token|credential|jaas|auth|user-info|header"
                    + "|(?:access|api|account|private|service|keystore)[._-]?key)";

    /** An option's name and its value, with or without the equals sign and the quotes that belong there. */
    private static final Pattern SECRET_OPTION = Pattern.compile(
            SECRET_NAME + "[\\w.-]*['\"`]?\\s*[=:]?\\s*(?:'((?:[^']++|'')*+)'|[\"`]?([^\\s,;)'\"`&]+))");

    private static final Pattern LOGIN = Pattern.compile("://[^/\\s:@']+:([^/\\s@']+)@");
    private static final Pattern PLACE =
            Pattern.compile("(?:From|At| at) line (\\d+), column (\\d+)" + "(?: to line \\d+, column \\d+)?:?");

    /** The longest first, since one may hold another. */
    private final Set<String> secrets =
            new TreeSet<>(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    SqlErrors(List<SqlStatement> script) {
        for (SqlStatement statement : script) {
            Matcher option = SECRET_OPTION.matcher(statement.text);
            for (int from = 0; option.find(from); from = option.start() + 1) {
                // Without an equals sign or a quote it is a column's name and its type.
                if (option.group(1) != null) {
                    secrets.add(option.group(1));
                    secrets.add(option.group(1).replace("''", "'"));
                } else if (option.group().matches("(?s).*[='\"].*")) {
                    secrets.add(option.group(2));
                }
            }
            LOGIN.matcher(statement.text).results().forEach(login -> secrets.add(login.group(1)));
        }
        // What stands between two texts in quotes looks like one too.
        secrets.removeIf(secret -> secret.matches("[\\s,=)]*"));
    }

    static Throwable rootCause(Throwable failure) {
        return failure.getCause() == null ? failure : rootCause(failure.getCause());
    }

    /** @param line where the fault is taken to be, unless Flink says */
    JobRefusal explain(Throwable failure, int line) {
        String place = "line " + line;
        String cause = failure.toString();
        for (Throwable each = failure; each != null; each = each.getCause()) {
            cause = each.getMessage() == null ? cause : each.getMessage();
            Matcher found = PLACE.matcher(cause.lines().findFirst().orElse(""));
            if (found.find()) {
                place = "line " + found.group(1) + ", column " + found.group(2);
            }
        }
        // The parser shows a text that it did not expect in its own escapes, in which a secret would go unnoticed.
        cause = cause.replaceFirst("(?s)Encountered:? \".*['\"].*?\" at line.*", "unexpected text in quotes")
                .replaceFirst("(?s)Lexical error.*", "a character that SQL does not allow here")
                .replaceFirst("(?s)\\s*Was expecting.*", "");
        for (String secret : secrets) {
            cause = cause.replace(secret, "***");
        }
        return new JobRefusal(
                place + ": " + PLACE.matcher(cause).replaceAll("").strip().replaceAll("\\s+", " "));
    }
}
