package org.snr.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.engine.journal.ChangePhase;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.JobPhase;
import org.snr.engine.journal.JournalFormat;
import org.snr.engine.journal.Progress;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;
import org.snr.engine.workflow.DeploymentPlanner;
import org.snr.json.Json;
import org.snr.network.BadInputException;

/** Journals that the release 365df51 wrote, on real engines. Never write these files anew. */
class StoredJournalsTest {
    private static ObjectNode stored(String name) {
        return (ObjectNode) Json.readOwn(Path.of("src/test/resources/stored/format-1/journals", name + ".json"));
    }

    @ParameterizedTest
    @CsvSource({
        "flink-started-done, STEADY, RUNNING",
        "flink-started-preparing, PREPARING, RUNNING",
        "flink-started-draining, PREPARING, DRAINING",
        "flink-started-stopping-old, SWITCHING, ",
        "flink-started-submitting, SWITCHING, SUBMITTING",
        "flink-started-restoring, RESTORING, SUBMITTING",
        "flink-started-discarding, DISCARDING, RUNNING",
        "flink-started-failed, STEADY, RUNNING",
        "flink-external-done, STEADY, RUNNING",
        "flink-external-draining, PREPARING, DRAINING",
        "spark-started-done, STEADY, RUNNING",
        "spark-started-shifting, SWITCHING, SHIFTING",
        "spark-started-failed, STEADY, ",
        "spark-external-done, STEADY, RUNNING",
        "spark-external-draining, PREPARING, DRAINING",
        "storm-started-done, STEADY, RUNNING",
        "storm-started-shifting, SWITCHING, SHIFTING",
        "storm-started-failed, STEADY, ",
        "storm-external-done, STEADY, RUNNING",
        "storm-external-shifting, SWITCHING, SHIFTING",
        "webhook-done, STEADY, ",
        "webhook-moving, STEADY, ",
        "webhook-failed, STEADY, "
    })
    void opensInItsPhaseAndLosesNothing(String name, ChangePhase change, JobPhase job) {
        ObjectNode old = stored(name);
        ObjectNode written = JournalFormat.write(JournalFormat.read(old));
        Progress progress = JournalFormat.read(written);

        assertThat(progress.phase()).isEqualTo(change);
        assertThat(progress.run == null ? null : progress.run.phase()).isEqualTo(job);
        assertThat(inFormat1(progress)).isEqualTo(old);
        assertThat(Report.of(old).lines()).first().asString().startsWith("Cluster prod (" + name.split("-")[0] + ")");
    }

    /** All that is written, with the flags that the phases stand for. */
    private static JsonNode inFormat1(Progress progress) {
        ObjectNode json = JournalFormat.write(progress).put("version", 1);
        json.put(
                "disturbed",
                Set.of(ChangePhase.SWITCHING, ChangePhase.RESTORING).contains(progress.phase()));
        json.set("strays", json.get("toStop"));
        progress.rollbackCause().ifPresent(cause -> json.put("undoing", cause));
        json.remove(List.of("phase", "toStop", "rollbackCause"));
        if (progress.run != null) {
            JobPhase phase = progress.run.phase();
            ObjectNode run = json.with("run")
                    .put("confirmed", phase != JobPhase.SUBMITTING)
                    .put("finished", phase == JobPhase.FINISHED)
                    .put("shifting", phase == JobPhase.SHIFTING);
            Optional.ofNullable(progress.run.drainTag()).ifPresent(tag -> run.put("draining", tag));
            run.remove(List.of("phase", "drainTag"));
        }
        return Json.parse(json.toString());
    }

    @Test
    void aFinishedJobAndAnUnfinishedRepairStaySo() {
        ObjectNode old = stored("flink-started-done").put("disturbed", true);
        old.with("run").put("finished", true);

        assertThat(JournalFormat.read(old).phase()).isEqualTo(ChangePhase.REPAIRING);
        assertThat(JournalFormat.read(old).run.phase()).isEqualTo(JobPhase.FINISHED);
    }

    @ParameterizedTest
    @CsvSource({"flink, flink-dist-1.20.0.jar", "spark, ''", "storm, ''"})
    void theReleasesDaemonsShowAsOpenAndAreReplacedByTheNextChange(String kind, String release) {
        ObjectNode journal = stored(kind + "-started-done");
        Deployment old = JournalFormat.read(journal).current;
        DeploymentPlanner planner = new DeploymentPlanner(Fixtures.notice(
                Notice.Event.MOVED, 9, old.cluster(), Job.NONE, Fixtures.placement(20, 100, "a", "c"), old.addresses));
        planner.tune(release);
        planner.inherit(old);

        assertThat(Report.of(journal).toJson().get("security").asText()).isEqualTo("open");
        assertThat(planner.deployment.isClosed()).isTrue();
        assertThat(planner.deployment.servers()).isNotEmpty().doesNotContainAnyElementsOf(old.servers());
    }

    @ParameterizedTest
    @CsvSource({
        "'', version, 3, a newer SNR wrote",
        "'', version, 0, does not say which format",
        "'', keys, 1, Unrecognized field \"keys\"",
        "/run, keys, 1, Unrecognized field \"keys\"",
        "/current/daemons/0, keys, 1, Unrecognized field \"keys\""
    })
    void whatIsNotUnderstoodIsRefusedAndLeftAsItIs(String object, String field, int value, String cause) {
        ObjectNode old = stored("flink-started-done");
        ((ObjectNode) old.at(object)).put(field, value);
        Fixtures.Memory journal = new Fixtures.Memory();
        journal.write(old);
        Notice removal = Fixtures.notice(
                Notice.Event.REMOVED,
                9,
                Fixtures.cluster("{'kind': 'flink', 'home': '/f'}"),
                Job.NONE,
                Fixtures.placement(1, 1, "a"),
                Map.of());

        assertThatThrownBy(() -> Orchestrator.tell(removal, journal))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
        assertThat(journal.read()).isEqualTo(old);
    }

    @Test
    void aTransitionThatIsNotDrawnIsRefused() {
        Progress draining = JournalFormat.read(stored("flink-started-draining"));

        assertThatThrownBy(() -> draining.enter(JobPhase.SHIFTING))
                .hasMessage("a job cannot go from DRAINING to SHIFTING");
        assertThatThrownBy(() -> draining.enter(ChangePhase.RESTORING))
                .hasMessage("a change cannot go from PREPARING to RESTORING");
    }
}
