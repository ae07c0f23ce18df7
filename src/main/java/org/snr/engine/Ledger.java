package org.snr.engine;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.snr.network.BadInputException;

/** The contents of a {@link Journal}. Whatever is about to be started is written here first. */
final class Ledger {
    static final ObjectMapper JSON = new ObjectMapper()
            .setVisibility(PropertyAccessor.ALL, Visibility.NONE)
            .setVisibility(PropertyAccessor.FIELD, Visibility.ANY)
            .setSerializationInclusion(JsonInclude.Include.NON_NULL)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private static final int VERSION = 1;

    enum State {
        RUNNING,
        DONE,
        FAILED
    }

    /** One thing that the latest notice did. */
    static final class Step {
        String name;
        State state = State.RUNNING;
        String detail = "";
        long millis;
    }

    /** A step's work. It returns what it found or did, in words. */
    interface Work {
        String run() throws EngineException, InterruptedException;
    }

    int version = VERSION;
    String cluster;
    Cluster.Kind kind;
    Notice.Event event;
    long sequence;
    /** How the latest notice stands; null before the first. */
    State state;

    String failure;
    List<Step> steps = new ArrayList<>();

    /** What runs, or ran before the change that is under way. */
    Deployment current;
    /** What a change that is under way leads to. */
    Deployment target;
    /** Whether that change has touched the job or the old daemons, so that a rollback must restore them. */
    boolean disturbed;
    /** Why that change is being rolled back, if it is. */
    String undoing;

    Run run;
    /** The state of a job that was stopped, until another job runs from it. */
    String savepoint;
    /** Daemons that are to be stopped, one in each entry. */
    List<Deployment> strays = new ArrayList<>();

    private transient Journal journal;

    static Ledger of(ObjectNode contents) {
        if (contents.path("version").asInt() > VERSION) {
            throw new BadInputException("a newer SNR wrote this deployment's journal; upgrade to read it");
        }
        return JSON.convertValue(contents, Ledger.class);
    }

    static Ledger open(Journal journal) {
        Ledger ledger = of(journal.read());
        ledger.journal = journal;
        return ledger;
    }

    Deployment deploymentOfRun() {
        return target != null && (current == null || target.id.equals(run.deployment)) ? target : current;
    }

    void save() {
        journal.write(JSON.valueToTree(this));
    }

    /** Does the work and records how it went. A failure's message gains the step's name. */
    void step(String name, Work work) throws EngineException, InterruptedException {
        Step step = new Step();
        step.name = name;
        steps.add(step);
        save();
        long start = System.nanoTime();
        try {
            step.detail = work.run();
            step.state = State.DONE;
        } catch (EngineException | BadInputException e) {
            step.state = State.FAILED;
            throw new EngineException(name + ": " + e.getMessage(), e);
        } finally {
            step.millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        }
    }
}
