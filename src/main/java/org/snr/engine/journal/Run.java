package org.snr.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.UUID;

/** One submission of a job. It is in the journal before the master hears of it, so a resumed call can find it. */
public final class Run {
    /** 32 hexadecimal digits by which the submission is recognised. */
    @JsonProperty("tag")
    public String tag = newTag();
    /** The id of the deployment that it was submitted to, or last moved to. */
    @JsonProperty("deployment")
    public String deployment;
    /** The engine's id of the job, once it is known. */
    @JsonProperty("jobId")
    public String jobId;
    /** The process that runs its main class, if the engine needs one. */
    @JsonProperty("client")
    public Daemon client;

    /** The saved state that it started from, if any. */
    @JsonProperty("from")
    public String from;

    /** The latest, if the job runs by its graph and has run for long enough. */
    @JsonProperty("rates")
    public MeasuredRates rates;

    @JsonProperty("phase")
    JobPhase phase = JobPhase.SUBMITTING;

    @JsonProperty("drainTag")
    String drainTag;

    static String newTag() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    /** Only {@code Progress} changes it, and no master is given that. */
    public JobPhase phase() {
        return phase;
    }

    /** While it is draining, the tag by which the master recognises that request. */
    public String drainTag() {
        return drainTag;
    }
}
