package org.snr.flink;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One statement of a script, with blanks in place of its comments. */
final class SqlStatement {
    /** Text in each kind of quotes, a comment, or the end of a statement. A doubled quote reads as two texts in a row. */
    private static final Pattern TOKEN = Pattern.compile("'[^']*+'?|`[^`]*+`?|\"[^\"]*+\"?|--[^\n]*+|/\\*|;");

    /** The words around a statement set. All of a script's inserts make one job, so they add nothing. */
    private static final Pattern SET_BRACKET = Pattern.compile(
            "(?i)\\s*(EXECUTE\\s+STATEMENT\\s+SET\\s+BEGIN\\b|(BEGIN\\s+STATEMENT\\s+SET|END)\\s*\\z|EXECUTE(?=\\s+INSERT))");

    final int line;
    /** After as many line breaks and blanks as come before it in the script, so that Flink counts places as an editor does. */
    final String text;

    private SqlStatement(CharSequence script, int from, int to) {
        String own = script.subSequence(from, to).toString();
        String before = script.subSequence(0, to - own.stripLeading().length()).toString();
        line = lineAt(script, before.length());
        text = "\n".repeat(line - 1) + " ".repeat(before.length() - before.lastIndexOf('\n') - 1) + own.strip();
    }

    static List<SqlStatement> split(String saved) {
        String original = saved.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n") + "\n;";
        StringBuilder script = new StringBuilder(original);
        List<SqlStatement> statements = new ArrayList<>();
        Matcher token = TOKEN.matcher(original);
        int start = 0;
        for (int next = 0; token.find(next); ) {
            String found = token.group();
            next = token.end();
            if (found.equals(";")) {
                Matcher bracket = SET_BRACKET.matcher(script).region(start, token.start());
                start = bracket.lookingAt() ? bracket.end() : start;
                if (!script.substring(start, token.start()).isBlank()) {
                    statements.add(new SqlStatement(script, start, token.start()));
                }
                start = next;
            } else if (found.startsWith("--")) {
                blank(script, token.start(), next);
            } else if (found.equals("/*")) {
                next = original.indexOf("*/", next) + 2;
                if (next < 2) {
                    throw new JobRefusal("line " + lineAt(script, token.start()) + ": a comment is never closed");
                } else if (original.charAt(token.end()) != '+') {
                    // With a plus it is a hint, which stays.
                    blank(script, token.start(), next);
                }
            } else if (next == original.length()) {
                throw new JobRefusal("line " + lineAt(script, token.start())
                        + ": a quote is never closed; it may be missing here or further up");
            }
        }
        return statements;
    }

    private static void blank(StringBuilder script, int from, int to) {
        for (int i = from; i < to; i++) {
            script.setCharAt(i, script.charAt(i) == '\n' ? '\n' : ' ');
        }
    }

    private static int lineAt(CharSequence script, int position) {
        return 1 + (int) script.chars().limit(position).filter(c -> c == '\n').count();
    }

    /** Whether it starts with these words, given as a pattern in which a blank stands for any white space. */
    boolean startsWith(String words) {
        return Pattern.compile("(?i)\\s*(" + words.replace(" ", "\\s+") + ")\\b")
                .matcher(text)
                .lookingAt();
    }

    JobRefusal refusal(String cause) {
        return new JobRefusal("line " + line + ": " + cause);
    }
}
