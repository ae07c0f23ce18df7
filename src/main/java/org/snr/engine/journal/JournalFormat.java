package org.snr.engine.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.snr.json.JsonValues;
import org.snr.network.BadInputException;

/** The stored form of a {@link Progress}. What this SNR would not understand whole is refused, and so never rewritten. */
public final class JournalFormat {
    private static final int VERSION = 2;

    private JournalFormat() {}

    public static ObjectNode write(Progress progress) {
        return JsonValues.object().put("version", VERSION).setAll(JsonValues.<ObjectNode>tree(progress));
    }

    /** @param stored a journal of any format so far, or an empty object */
    public static Progress read(ObjectNode stored) {
        ObjectNode json = stored.deepCopy();
        int version = json.path("version").intValue();
        json.remove("version");
        if (version > VERSION) {
            throw new BadInputException("a newer SNR wrote this deployment's journal; upgrade to read it");
        }
        if (version < 1 && stored.size() > 0) {
            throw new BadInputException("this deployment's journal does not say which format it has");
        }
        try {
            return JsonValues.value(version == 1 ? fromFormat1(json) : json, Progress.class);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "this deployment's journal cannot be read whole: "
                            + e.getMessage().split(" \\(|\n")[0],
                    e);
        }
    }

    /** Format 1 has flags in place of the two phases. */
    private static ObjectNode fromFormat1(ObjectNode json) {
        boolean touched = json.path("disturbed").asBoolean();
        ChangePhase phase = touched ? ChangePhase.REPAIRING : ChangePhase.STEADY;
        if (json.has("undoing")) {
            phase = touched ? ChangePhase.RESTORING : ChangePhase.DISCARDING;
        } else if (json.has("target")) {
            phase = touched ? ChangePhase.SWITCHING : ChangePhase.PREPARING;
        }
        json.put("phase", phase.name()).remove("disturbed");
        rename(json, "undoing", "rollbackCause");
        rename(json, "strays", "toStop");
        if (json.path("run").isObject()) {
            ObjectNode run = json.with("run");
            run.put("phase", jobPhase(run).name()).remove(List.of("confirmed", "finished", "shifting"));
            rename(run, "draining", "drainTag");
        }
        return json;
    }

    private static JobPhase jobPhase(JsonNode run) {
        if (!run.path("confirmed").asBoolean()) {
            return JobPhase.SUBMITTING;
        } else if (run.path("finished").asBoolean()) {
            return JobPhase.FINISHED;
        } else if (run.path("shifting").asBoolean()) {
            return JobPhase.SHIFTING;
        }
        return run.has("draining") ? JobPhase.DRAINING : JobPhase.RUNNING;
    }

    private static void rename(ObjectNode json, String from, String to) {
        if (json.has(from)) {
            json.set(to, json.remove(from));
        }
    }
}
