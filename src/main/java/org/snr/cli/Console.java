package org.snr.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.snr.view.Text;

/** The user's side of one run: standard output for the answer, standard error for the rest, and Ctrl-C. */
final class Console {
    /** Enough to roll back a deployment. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final PrintWriter out;
    private final PrintWriter err;
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile Runnable interruption;

    Console(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    PrintWriter out() {
        return out;
    }

    void print(List<String> lines) {
        lines.forEach(out::println);
        out.flush();
    }

    void note(String text) {
        err.println("snr: " + Text.harmless(text));
        err.flush();
    }

    /** From now on Ctrl-C runs this and lets the command finish. Until then it ends the program at once. */
    void onInterrupt(Runnable action) {
        interruption = action;
    }

    /** For the shutdown hook, which is how Java hears of Ctrl-C. */
    void interrupt() {
        if (interruption != null && finished.getCount() > 0) {
            interruption.run();
            try {
                finished.await(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    void finish() {
        finished.countDown();
    }
}
