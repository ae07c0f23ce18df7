package org.snr.engine.workflow;

import java.util.concurrent.TimeUnit;
import org.snr.engine.host.EngineException;
import org.snr.engine.journal.Journal;
import org.snr.engine.journal.JournalFormat;
import org.snr.engine.journal.Progress;
import org.snr.network.BadInputException;

/** Keeps a journal up to date with the steps that are taken. */
public final class StepRecorder {
    /** A step's work. It returns what it found or did, in words. */
    public interface Work {
        String run() throws EngineException, InterruptedException;
    }

    public final Progress progress;
    private final Journal journal;

    public StepRecorder(Journal journal) {
        this.journal = journal;
        progress = JournalFormat.read(journal.read());
    }

    public void save() {
        journal.write(JournalFormat.write(progress));
    }

    /** Does the work and records how it went. A failure's message gains the step's name. */
    public void step(String name, Work work) throws EngineException, InterruptedException {
        Progress.Step step = new Progress.Step();
        step.name = name;
        progress.steps.add(step);
        save();
        long start = System.nanoTime();
        try {
            step.detail = work.run();
            step.state = Progress.State.DONE;
        } catch (EngineException | BadInputException e) {
            step.state = Progress.State.FAILED;
            throw new EngineException(name + ": " + e.getMessage(), e);
        } finally {
            step.millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        }
    }
}
