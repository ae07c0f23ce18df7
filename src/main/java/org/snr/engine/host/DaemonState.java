package org.snr.engine.host;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** What a daemon's folder says of it. */
public final class DaemonState {
    /** Prints one line, in the daemon's folder. */
    static final String SCRIPT = "has() { if [ -e $1 ]; then printf '%s ' $1; fi; }\n"
            + "flock -n lock true || printf 'kept '; has pid; has cut-off; [ -e stopped ] || has keep.sh\n"
            + "if [ -s status ]; then printf 'exit=%s ' $(cat status); fi\n"
            + "if [ -s crashed ] && read -r count status time < crashed; then\n"
            + "  printf 'crashes=%s status=%s ago=%s' $count $status $(($(date +%s) - time))\n"
            + "fi\n";

    /** Long enough for a watcher to see a crash that was mended at once. */
    private static final int NEWS_SECONDS = 10;

    private final Map<String, String> words = new HashMap<>();

    DaemonState(String line) {
        for (String word : line.split(" ")) {
            words.put(word.replaceFirst("=.*", ""), word.replaceFirst(".*=", ""));
        }
    }

    /** Empty while the daemon runs or is about to run again; then a client's exit status, or -1. */
    public OptionalInt ended() {
        return words.containsKey("kept")
                ? OptionalInt.empty()
                : OptionalInt.of(Integer.parseInt(words.getOrDefault("exit", "-1")));
    }

    /** Whether its keeper is gone without having given up, as after a reboot, and can be started again. */
    public boolean needsKeeper() {
        return words.containsKey("keep.sh") && !words.containsKey("kept") && !words.containsKey("exit");
    }

    /** How often in a row it has ended soon after its start. */
    public int crashes() {
        return Integer.parseInt(words.getOrDefault("crashes", "0"));
    }

    /** Whether it has ended again and again, and is waiting for its next start. */
    public boolean keepsCrashing() {
        return crashes() > 1 && !words.containsKey("pid");
    }

    /**
     * What is wrong with it, as the rest of a sentence.
     *
     * @param unwatched how long ago the asker last looked; a crash since then is news, however quickly it was mended
     */
    public Optional<String> trouble(Duration unwatched) {
        long news = Math.max(NEWS_SECONDS, unwatched.toSeconds() + 2);
        if (ended().isPresent()) {
            return Optional.of("is not running");
        } else if (words.containsKey("cut-off")) {
            return Optional.of("is held back, because it reaches no worker at another site");
        } else if (crashes() > 0 && (!words.containsKey("pid") || Long.parseLong(words.get("ago")) < news)) {
            return Optional.of("ended with status " + words.get("status") + ", and is being started again");
        }
        return Optional.empty();
    }
}
