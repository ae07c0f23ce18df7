package org.snr.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.placement.Request;

/** Makes a cluster follow a placement. Every method may block on the network. */
public final class Orchestrator {
    private static final Webhook WEBHOOK = new Webhook(Duration.ofMillis(250));

    private Orchestrator() {}

    /**
     * Narrows a request to what the cluster can take, before planning.
     *
     * @param journal the placement's journal if this changes one that exists; else an empty object
     * @throws BadInputException if the job or the configuration is wrong
     * @throws org.snr.placement.NoPlacementException if the cluster could not obey the request
     * @throws EngineException if a running master does not answer
     */
    public static Offer offer(
            Cluster cluster,
            Job job,
            Network network,
            Request request,
            Map<String, String> addressBySite,
            ObjectNode journal)
            throws EngineException, InterruptedException {
        if (cluster.kind() != Cluster.Kind.WEBHOOK) {
            throw new BadInputException("cluster " + cluster + ": this build has no driver for " + cluster.kind());
        }
        return new Offer(network, request, List.of());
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
        if (ledger.state == Ledger.State.DONE
                && ledger.sequence == notice.sequence()
                && ledger.event == notice.event()) {
            return;
        }
        ledger.cluster = notice.cluster().name();
        ledger.kind = notice.cluster().kind();
        ledger.event = notice.event();
        ledger.sequence = notice.sequence();
        ledger.state = Ledger.State.RUNNING;
        ledger.failure = null;
        ledger.steps.clear();
        try {
            ledger.step("notify the webhook", () -> WEBHOOK.post(notice));
            ledger.state = Ledger.State.DONE;
            ledger.save();
        } catch (EngineException e) {
            ledger.state = Ledger.State.FAILED;
            ledger.failure = e.getMessage();
            ledger.save();
            throw e;
        }
    }

    /** Every request, file and command of a first deployment. Nothing is contacted. */
    public static List<String> preview(Notice notice) {
        List<String> lines = new ArrayList<>(List.of("POST " + notice.cluster().url()));
        Webhook.body(notice).toPrettyString().lines().forEach(lines::add);
        return lines;
    }
}
