package org.snr.engine.journal;

/**
 * How far one submission of a job has come. A job that has been stopped has no phase: its run leaves the journal.
 *
 * <pre>
 *                 SHIFTING
 *                   ↑ ↓
 * SUBMITTING ───→ RUNNING ───→ FINISHED
 *                   ↑ ↓
 *                 DRAINING
 * </pre>
 */
public enum JobPhase {
    /** The master may have heard of it, but it has not been seen running. */
    SUBMITTING,
    RUNNING,
    /** The engine is taking it from one set of workers to another, without stopping it. */
    SHIFTING,
    /** It is being stopped with its state. If the master refuses that, it runs on. */
    DRAINING,
    /** It has come to its own end, so a move must not run it again. */
    FINISHED;

    boolean leadsTo(JobPhase next) {
        return this == RUNNING ? next != SUBMITTING : this != FINISHED && next == RUNNING;
    }
}
