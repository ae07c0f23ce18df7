package org.snr.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.snr.engine.spec.Notice;

/** The contents of a {@link Journal}. Whatever is about to be started is written here first. */
public final class Progress {
    public enum State {
        RUNNING,
        DONE,
        FAILED
    }

    /** One thing that the latest notice did. */
    public static final class Step {
        @JsonProperty("name")
        public String name;

        @JsonProperty("state")
        public State state = State.RUNNING;

        @JsonProperty("detail")
        public String detail = "";

        @JsonProperty("millis")
        public long millis;
    }

    @JsonProperty("cluster")
    public String cluster;

    @JsonProperty("kind")
    public String kind;

    @JsonProperty("event")
    public Notice.Event event;

    @JsonProperty("sequence")
    public long sequence;
    /** How the latest notice stands; null before the first. */
    @JsonProperty("state")
    public State state;

    @JsonProperty("failure")
    public String failure;

    @JsonProperty("steps")
    public List<Step> steps = new ArrayList<>();
    /** What runs, or ran before the change that is under way. */
    @JsonProperty("current")
    public Deployment current;
    /** What a change that is under way leads to. */
    @JsonProperty("target")
    public Deployment target;

    @JsonProperty("run")
    public Run run;
    /** The state of a job that was stopped or removed, until another job runs from it. */
    @JsonProperty("savepoint")
    public String savepoint;
    /** Daemons that are to be stopped, one in each entry. */
    @JsonProperty("toStop")
    public List<Deployment> toStop = new ArrayList<>();

    @JsonProperty("phase")
    private ChangePhase phase = ChangePhase.STEADY;

    @JsonProperty("rollbackCause")
    private String rollbackCause;

    public Deployment deploymentOfRun() {
        return target != null && (current == null || target.id.equals(run.deployment)) ? target : current;
    }

    public ChangePhase phase() {
        return phase;
    }

    /** Why the change is being rolled back, if it is. */
    public Optional<String> rollbackCause() {
        return Optional.ofNullable(rollbackCause);
    }

    public void begin(Deployment wanted) {
        enter(phase == ChangePhase.REPAIRING ? ChangePhase.SWITCHING : ChangePhase.PREPARING);
        target = wanted;
    }

    /** Records that the job or a daemon that ran before is being changed. */
    public void touch() {
        if (target == null) {
            enter(ChangePhase.REPAIRING);
        } else {
            enter(rollbackCause == null ? ChangePhase.SWITCHING : ChangePhase.RESTORING);
        }
    }

    public void rollBack(String cause) {
        enter(phase == ChangePhase.SWITCHING ? ChangePhase.RESTORING : ChangePhase.DISCARDING);
        rollbackCause = cause;
    }

    /** Ends the change, with this deployment as the current one, or with none. */
    public void end(Deployment kept) {
        enter(ChangePhase.STEADY);
        current = kept;
        target = null;
        rollbackCause = null;
    }

    /** Staying in a phase is always allowed, because any step may be repeated. */
    public void enter(ChangePhase next) {
        if (next != phase && !phase.leadsTo(next)) {
            throw new IllegalStateException("a change cannot go from " + phase + " to " + next);
        }
        phase = next;
    }

    public void enter(JobPhase next) {
        if (next != run.phase) {
            if (!run.phase.leadsTo(next)) {
                throw new IllegalStateException("a job cannot go from " + run.phase + " to " + next);
            }
            run.phase = next;
            run.drainTag = next == JobPhase.DRAINING ? Run.newTag() : null;
        }
    }
}
