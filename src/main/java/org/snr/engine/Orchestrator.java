package org.snr.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.snr.engine.driver.Driver;
import org.snr.engine.graph.GraphOptions;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.JobPhase;
import org.snr.engine.journal.Journal;
import org.snr.engine.journal.JournalFormat;
import org.snr.engine.journal.MeasuredRates;
import org.snr.engine.journal.Progress;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.ClusterKind;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;
import org.snr.engine.spec.SiteHost;
import org.snr.engine.webhook.Webhook;
import org.snr.engine.workflow.DeploymentPlanner;
import org.snr.engine.workflow.StepRecorder;
import org.snr.engine.workflow.Workflow;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.placement.NodeNames;

/** Makes a cluster follow a placement. Every method may block on the network. */
public final class Orchestrator {
    private static final Webhook WEBHOOK = new Webhook(Duration.ofMillis(250));

    private static final Duration RATES_LAST = Duration.ofMinutes(1);
    private static final Duration RATES_PATIENCE = Duration.ofSeconds(15);

    private static final String NOTIFY = "notify the webhook";

    private Orchestrator() {}

    /**
     * Narrows the network to what the cluster can take, before planning.
     *
     * @param journal the placement's journal if this changes one that exists; else an empty object
     * @throws BadInputException if the job or the configuration is wrong
     * @throws org.snr.placement.NoPlacementException if the cluster can use no site
     * @throws EngineException if an external master does not answer
     */
    public static Offer offer(
            Cluster cluster, Job job, Network network, Map<String, String> addressBySite, ObjectNode journal)
            throws EngineException, InterruptedException {
        Deployment current = JournalFormat.read(journal).current;
        DeploymentPlanner.check(cluster, job, current);
        return new Offer(cluster, network, addressBySite, current);
    }

    /**
     * The outline of a job that is to run by its graph. The engine reads the job in a process of its own, on the host of
     * the first sink's site, and nothing is started.
     */
    public static JsonNode describe(
            Cluster cluster, Job job, GraphOptions graph, Network network, Map<String, String> addressBySite)
            throws EngineException, InterruptedException {
        if (!(cluster instanceof Cluster.Started && Driver.of(cluster).hasLauncher())) {
            throw new BadInputException("a job runs by its graph only on a Flink cluster that SNR starts, since each"
                    + " worker must know its site; cluster " + cluster + " is not one");
        }
        DeploymentPlanner.check(cluster, job, null);
        Map<String, String> addresses = cluster.addresses(addressBySite);
        List<String> sites = graph.sites().stream()
                .map(site -> NodeNames.one(network, site).id())
                .collect(Collectors.toList());
        for (String site : sites) {
            if (!addresses.containsKey(site) || cluster.host(site, "").home == null) {
                throw new BadInputException("the job reads or writes at " + site + ", so cluster " + cluster
                        + " must have an address and a home for that site");
            }
        }
        try (Hosts hosts = new Hosts()) {
            SiteHost host = cluster.host(sites.get(0), addresses.get(sites.get(0)));
            return Driver.of(cluster).describe(cluster, job, host, hosts);
        }
    }

    /**
     * Acts on a notice. Call it for one notice of a placement at a time, in order, once the routes are confirmed. After
     * an interruption or a crash, the same call carries on where the journal ends. During a move, the old and the new
     * workers must all reach each other.
     *
     * @throws EngineException once what a failed PLACED or MOVED had started is rolled back
     */
    public static void tell(Notice notice, Journal journal) throws EngineException, InterruptedException {
        StepRecorder recorder = new StepRecorder(journal);
        Progress progress = recorder.progress;
        if (notice.event == Notice.Event.FAILED) {
            // The report of the change that has failed stays as it is.
            notifyBeside(notice, recorder);
            recorder.save();
            return;
        }
        boolean repeated = progress.sequence == notice.sequence && progress.event == notice.event;
        if (repeated && progress.state == Progress.State.DONE) {
            return;
        }
        boolean resumed = repeated && progress.state == Progress.State.RUNNING;
        progress.cluster = notice.cluster.name();
        progress.kind = notice.cluster.kind().toString().toUpperCase(Locale.ROOT);
        progress.event = notice.event;
        progress.sequence = notice.sequence;
        progress.state = Progress.State.RUNNING;
        progress.failure = null;
        try (Hosts hosts = new Hosts()) {
            act(notice, resumed, recorder, new Workflow(recorder, hosts));
            progress.state = Progress.State.DONE;
            recorder.save();
        } catch (EngineException | BadInputException e) {
            EngineException failure = new EngineException(e.getMessage(), e);
            progress.state = Progress.State.FAILED;
            progress.failure = failure.getMessage();
            recorder.save();
            throw failure;
        }
    }

    /** If the job has failed, this stops its daemons and keeps its state for the next deployment. */
    public static void stopFailed(Notice failure, Journal journal) throws EngineException, InterruptedException {
        StepRecorder recorder = new StepRecorder(journal);
        Progress progress = recorder.progress;
        try (Hosts hosts = new Hosts()) {
            Workflow workflow = new Workflow(recorder, hosts);
            if (progress.event != Notice.Event.FAILED && !workflow.hasFailedJob()) {
                return;
            }
            progress.event = Notice.Event.FAILED;
            progress.sequence = failure.sequence;
            progress.state = Progress.State.FAILED;
            progress.failure = failure.reason;
            progress.steps.clear();
            try {
                workflow.remove(false);
            } catch (EngineException e) {
                recorder.save();
                throw e;
            }
            recorder.save();
        }
    }

    /** Whether the journal's deployment is just what the notice asks for, down to the contents of the job's jar. */
    public static boolean isDeployed(Notice notice, ObjectNode journal) {
        Deployment current = JournalFormat.read(journal).current;
        return current != null && current.asksSameAs(new DeploymentPlanner(notice).deployment);
    }

    /** The network with no slots at those of the journal's sites whose hosts do not answer. */
    public static Network withoutLostSites(Network network, ObjectNode journal) throws InterruptedException {
        Set<String> lost;
        try (ClusterWatch watch = new ClusterWatch()) {
            lost = watch.silentSites(JournalFormat.read(journal));
        }
        return lost.isEmpty()
                ? network
                : network.withNodes(node -> node.isSite() && lost.contains(node.id()) ? node.withSlots(0) : node);
    }

    /** Tells the webhook of an engine's cluster, if it has one. Its failure is only reported. */
    private static void notifyBeside(Notice notice, StepRecorder recorder) throws InterruptedException {
        if (notice.cluster.webhook().isEmpty()) {
            return;
        }
        recorder.progress.steps.removeIf(step -> step.name.equals(NOTIFY));
        try {
            recorder.step(NOTIFY, () -> WEBHOOK.post(notice));
        } catch (EngineException e) {
            recorder.progress.steps.get(recorder.progress.steps.size() - 1).detail =
                    e.getCause().getMessage();
        }
    }

    private static void act(Notice notice, boolean resumed, StepRecorder recorder, Workflow workflow)
            throws EngineException, InterruptedException {
        boolean deploys = notice.event == Notice.Event.PLACED || notice.event == Notice.Event.MOVED;
        boolean webhook = notice.cluster.kind() == ClusterKind.WEBHOOK;
        if (deploys) {
            DeploymentPlanner.check(notice.cluster, notice.job, recorder.progress.current);
        }
        if (deploys || webhook || notice.event == Notice.Event.REMOVED) {
            recorder.progress.steps.clear();
        }
        if (notice.event == Notice.Event.REMOVED) {
            workflow.remove(notice.discardsState());
        }
        if (webhook) {
            recorder.step(NOTIFY, () -> WEBHOOK.post(notice));
            return;
        }
        if (deploys) {
            workflow.deploy(notice, resumed);
        }
        notifyBeside(notice, recorder);
    }

    /** What the journal's master says now of its workers and of the job. Empty if nothing is deployed. */
    public static Optional<ClusterHealth> inspect(ObjectNode journal) throws InterruptedException {
        Progress progress = JournalFormat.read(journal);
        if (progress.current == null) {
            return Optional.empty();
        }
        try (Hosts hosts = new Hosts()) {
            return Optional.of(new ClusterHealth(progress, hosts, false, Duration.ZERO));
        }
    }

    /** Writes a pinned job's rates into its journal, unless those there are fresh. Returns whether it did. */
    public static boolean measure(Journal journal) throws EngineException, InterruptedException {
        Progress before = JournalFormat.read(journal.read());
        if (!runsPinned(before)
                || before.run.rates != null
                        && Math.abs(System.currentTimeMillis() - before.run.rates.atMs) < RATES_LAST.toMillis()) {
            return false;
        }
        Optional<MeasuredRates> rates;
        try (Hosts hosts = new Hosts(RATES_PATIENCE)) {
            rates = Driver.masterOf(before.current, hosts).rates(before.run);
        } catch (IOException e) {
            throw new EngineException("the master does not answer: " + e.getMessage(), e);
        }
        // A change may have begun meanwhile, and its writer would have to start again.
        Progress now = JournalFormat.read(journal.read());
        if (rates.isEmpty() || !runsPinned(now) || !now.run.tag.equals(before.run.tag)) {
            return false;
        }
        now.run.rates = rates.get();
        journal.write(JournalFormat.write(now));
        return true;
    }

    private static boolean runsPinned(Progress progress) {
        return progress.state != Progress.State.RUNNING
                && progress.run != null
                && progress.run.phase() == JobPhase.RUNNING
                && progress.current != null
                && progress.current.pins != null;
    }

    /**
     * Every request, file and command of a first deployment. Nothing is contacted, so the ports are the defaults, and
     * Flink is taken to be 1.20.
     */
    public static List<String> preview(Notice notice) {
        DeploymentPlanner.check(notice.cluster, notice.job, null);
        return Report.plain(
                notice.cluster.kind() == ClusterKind.WEBHOOK
                        ? Webhook.preview(notice)
                        : new DeploymentPlanner(notice).preview());
    }
}
