package org.snr.engine.flink;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.snr.engine.driver.Master;
import org.snr.engine.host.DaemonProcess;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.host.Poller;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.JobPhase;
import org.snr.engine.journal.Run;
import org.snr.json.JsonValues;

/** SNR's side of the files that {@link JobKeeper} reads and writes in the master's folder. */
final class KeptJob {
    private static final String HELD = JobKeeper.JOB + ".held";

    private final Deployment deployment;
    private final DaemonProcess master;

    KeptJob(Deployment deployment, Hosts hosts) {
        this.deployment = deployment;
        master = deployment.process(deployment.master(), hosts);
    }

    /** Where the run's checkpoints go. Without a folder for them, it is only a slash and the job's id. */
    static String checkpoints(Deployment owner, Run run) {
        return owner.settings().getOrDefault(FlinkDriver.CHECKPOINTS, "").replaceFirst("^/", "file:/") + "/" + run.tag;
    }

    void keep(Run run, String jar, ObjectNode request) throws EngineException, InterruptedException {
        master.inFolder("rm -f " + JobKeeper.ENDED + " " + HELD + "\n");
        master.write(
                JobKeeper.JOB,
                List.of(
                        run.tag,
                        jar,
                        checkpoints(deployment, run),
                        request.toString(),
                        String.valueOf(deployment.totalSlots())));
    }

    /** From now on, a master that starts again leaves the job alone. */
    void hold() throws EngineException, InterruptedException {
        master.inFolder("mv " + JobKeeper.JOB + " " + HELD + " 2> /dev/null || true\n");
    }

    void release() throws EngineException, InterruptedException {
        master.inFolder("mv " + HELD + " " + JobKeeper.JOB + " 2> /dev/null || true\n");
    }

    /** How a job stands that the master does not know. */
    Optional<Master.Status> status(Run run) throws IOException, EngineException, InterruptedException {
        String last = master.inFolder("if grep -qsx " + run.tag + " " + JobKeeper.JOB + "; then echo kept; else cat "
                + JobKeeper.ENDED + " 2> /dev/null || echo none; fi\n");
        if (last.equals("none") || run.phase() == JobPhase.SUBMITTING && !last.equals("kept")) {
            return Optional.empty();
        }
        if (last.equals("kept")) {
            return Optional.of(
                    new Master.Status(Master.Status.State.STARTING, "it is being submitted to the restarted master"));
        }
        String end = JsonValues.parse(last)
                .path("status")
                .asText("the restarted master refused it: " + FlinkMaster.error(last, last));
        return Optional.of(new Master.Status(
                end.equals("FINISHED") ? Master.Status.State.FINISHED : Master.Status.State.FAILED, end));
    }

    /** The newest checkpoint that a run of this or another deployment has left. */
    Optional<String> newest(Deployment owner, Run run) throws EngineException, InterruptedException {
        master.inFolder("rm -f " + JobKeeper.ANSWER + "\n");
        master.write(JobKeeper.QUESTION, List.of(checkpoints(owner, run)));
        Poller.await(
                deployment.cluster().timeout(),
                () -> answer().equals("?") ? "the master has not listed the checkpoints" : null);
        String answer = answer();
        if (answer.startsWith("!")) {
            throw new EngineException("the checkpoints cannot be listed: " + answer.substring(1));
        }
        return Optional.of(answer.substring(1)).filter(path -> !path.isEmpty());
    }

    private String answer() throws EngineException, InterruptedException {
        return master.inFolder("cat " + JobKeeper.ANSWER + " 2> /dev/null || echo '?'\n");
    }
}
