package org.snr.engine;

import java.util.UUID;

/** One submission of a job. It is in the journal before the master hears of it, so a resumed call can find it. */
final class Run {
    /** 32 hexadecimal digits by which the submission is recognised. */
    String tag = newTag();
    /** The id of the deployment that it was submitted to, or last moved to. */
    String deployment;
    /** The engine's id of the job, once it is known. */
    String jobId;
    /** The process that runs its main class, if the engine needs one. */
    Daemon client;
    /** Whether it has been seen running. */
    boolean confirmed;
    /** Whether it has come to its own end, so that a move must not run it again. */
    boolean finished;
    /** Whether it is between two sets of workers. */
    boolean shifting;
    /** Set while it is being stopped gracefully: the tag of that request. */
    String draining;

    static String newTag() {
        return UUID.randomUUID().toString().replace("-", "");
    }
}
