package org.snr.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snr.network.BadInputException;
import org.snr.network.Network;

/** Makes a cluster follow a placement. Every method may block on the network. */
public final class Orchestrator {
    private static final Webhook WEBHOOK = new Webhook(Duration.ofMillis(250));

    private Orchestrator() {}

    /**
     * Narrows the network to what the cluster can take, before planning.
     *
     * @param journal the placement's journal if this changes one that exists; else an empty object
     * @throws BadInputException if the job or the configuration is wrong
     * @throws org.snr.placement.NoPlacementException if the cluster can use no site
     * @throws EngineException if a running master does not answer
     */
    public static Offer offer(
            Cluster cluster, Job job, Network network, Map<String, String> addressBySite, ObjectNode journal)
            throws EngineException, InterruptedException {
        Deployment current = Ledger.of(journal).current;
        Admission.check(cluster, job, current);
        return cluster.kind() == Cluster.Kind.WEBHOOK
                ? new Offer(network, List.of())
                : new Admission(cluster, network, addressBySite).offer(current);
    }

    /**
     * Acts on a notice. Call it for one notice of a placement at a time, in order, once the routes are confirmed. After
     * an interruption or a crash, the same call carries on where the journal ends. During a move, the old and the new
     * workers must all reach each other.
     *
     * @throws EngineException once what a failed PLACED or MOVED had started is rolled back
     */
    public static void tell(Notice notice, Journal journal) throws EngineException, InterruptedException {
        Ledger ledger = Ledger.open(journal);
        boolean repeated = ledger.sequence == notice.sequence() && ledger.event == notice.event();
        if (repeated && ledger.state == Ledger.State.DONE) {
            return;
        }
        boolean resumed = repeated && ledger.state == Ledger.State.RUNNING;
        ledger.cluster = notice.cluster().name();
        ledger.kind = notice.cluster().kind();
        ledger.event = notice.event();
        ledger.sequence = notice.sequence();
        record(ledger, workflow -> {
            boolean deploys = notice.event() == Notice.Event.PLACED || notice.event() == Notice.Event.MOVED;
            if (deploys) {
                Admission.check(notice.cluster(), notice.job(), ledger.current);
            }
            if (deploys || notice.event() == Notice.Event.REMOVED || ledger.kind == Cluster.Kind.WEBHOOK) {
                ledger.steps.clear();
            }
            if (notice.event() == Notice.Event.REMOVED) {
                workflow.remove();
            }
            if (ledger.kind == Cluster.Kind.WEBHOOK) {
                ledger.step("notify the webhook", () -> WEBHOOK.post(notice));
            } else if (deploys) {
                workflow.deploy(notice, resumed);
            }
        });
    }

    private static void record(Ledger ledger, Hosts.Action<Workflow> work)
            throws EngineException, InterruptedException {
        ledger.state = Ledger.State.RUNNING;
        ledger.failure = null;
        try (Hosts hosts = new Hosts()) {
            work.on(new Workflow(ledger, hosts));
            ledger.state = Ledger.State.DONE;
            ledger.save();
        } catch (EngineException | BadInputException e) {
            EngineException failure = new EngineException(e.getMessage(), e);
            ledger.state = Ledger.State.FAILED;
            ledger.failure = failure.getMessage();
            ledger.save();
            throw failure;
        }
    }

    /** What the journal's master says now of its workers and of the job. Empty if nothing is deployed. */
    public static Optional<Health> inspect(ObjectNode journal) throws InterruptedException {
        Ledger ledger = Ledger.of(journal);
        if (ledger.current == null) {
            return Optional.empty();
        }
        try (Hosts hosts = new Hosts()) {
            return Optional.of(new Health(ledger, hosts));
        }
    }

    /**
     * Every request, file and command of a first deployment. Nothing is contacted, so the ports are the defaults, and
     * Flink is taken to be 1.20.
     */
    public static List<String> preview(Notice notice) {
        List<String> parts = new ArrayList<>();
        if (notice.cluster().kind() == Cluster.Kind.WEBHOOK) {
            parts.add("POST " + notice.cluster().url());
            parts.add(Webhook.body(notice).toPrettyString());
        } else {
            Admission.check(notice.cluster(), notice.job(), null);
            Deployment deployment = Deployment.of(notice);
            deployment.tune(new Wan(notice.placement()), "");
            for (Daemon daemon : deployment.daemons) {
                try {
                    Survey.blank(deployment.site(daemon)).settle(deployment, daemon);
                } catch (EngineException e) {
                    throw new BadInputException(e.getMessage(), e);
                }
            }
            deployment.daemons.forEach(daemon -> parts.addAll(Processes.preview(deployment, daemon)));
            if (deployment.hasJob()) {
                parts.addAll(deployment.driver().previewSubmission(deployment));
            }
        }
        return Report.plain(parts);
    }
}
