package org.snr.onos.control;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;
import static org.snr.onos.RefusedException.Reason.FAILED;
import static org.snr.onos.RefusedException.Reason.UNAVAILABLE;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.onlab.metrics.MetricsService;
import org.onlab.osgi.DefaultServiceDirectory;
import org.onlab.osgi.ServiceDirectory;
import org.onosproject.cluster.ClusterService;
import org.onosproject.cluster.LeadershipService;
import org.onosproject.core.CoreService;
import org.onosproject.event.AbstractListenerManager;
import org.onosproject.event.EventDeliveryService;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.config.NetworkConfigRegistry;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.driver.DriverService;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.group.GroupService;
import org.onosproject.net.host.HostService;
import org.onosproject.net.link.LinkService;
import org.onosproject.net.packet.PacketService;
import org.onosproject.net.topology.TopologyService;
import org.onosproject.store.cluster.messaging.ClusterCommunicationService;
import org.onosproject.store.service.StorageService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.engine.Report;
import org.snr.network.Network;
import org.snr.onos.Answer;
import org.snr.onos.Change;
import org.snr.onos.ControllerClock;
import org.snr.onos.NamedPlacement;
import org.snr.onos.NetworkStatus;
import org.snr.onos.Order;
import org.snr.onos.PlacementEvent;
import org.snr.onos.PlacementListener;
import org.snr.onos.PlacementService;
import org.snr.onos.Precondition;
import org.snr.onos.RefusedException;
import org.snr.onos.Removal;
import org.snr.onos.SearchSize;
import org.snr.onos.capacity.Snapshot;
import org.snr.placement.Outcome;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.Strategy;
import org.snr.placement.Tradeoffs;
import org.snr.placement.planner.Planner;

/** Runs the {@link PlacementService}: the app's main component. Its parts look up the services that are listed here. */
@Component(
        immediate = true,
        service = PlacementService.class,
        reference = {
            @Reference(name = "core", service = CoreService.class),
            @Reference(name = "events", service = EventDeliveryService.class),
            @Reference(name = "cluster", service = ClusterService.class),
            @Reference(name = "messages", service = ClusterCommunicationService.class),
            @Reference(name = "leadership", service = LeadershipService.class),
            @Reference(name = "mastership", service = MastershipService.class),
            @Reference(name = "storage", service = StorageService.class),
            @Reference(name = "config", service = NetworkConfigRegistry.class),
            @Reference(name = "devices", service = DeviceService.class),
            @Reference(name = "drivers", service = DriverService.class),
            @Reference(name = "links", service = LinkService.class),
            @Reference(name = "hosts", service = HostService.class),
            @Reference(name = "topology", service = TopologyService.class),
            @Reference(name = "flows", service = FlowRuleService.class),
            @Reference(name = "groups", service = GroupService.class),
            @Reference(name = "packets", service = PacketService.class),
            @Reference(name = "metrics", service = MetricsService.class)
        })
public class PlacementManager extends AbstractListenerManager<PlacementEvent, PlacementListener>
        implements PlacementService {
    private static final Logger LOG = LoggerFactory.getLogger(PlacementManager.class);
    /** Each holds one of the controller's console or web threads, and may hold a processor. */
    private static final int MOST_REQUESTS = 16;
    /** Viewers may ask questions, and must leave room for the requests that change something. */
    private static final int MOST_QUESTIONS = 12;

    private static final long PROGRESS_MS = 250;

    private final List<Strategy> strategies = new CopyOnWriteArrayList<>();
    private final Semaphore requests = new Semaphore(MOST_REQUESTS);
    private final Semaphore questions = new Semaphore(MOST_QUESTIONS);
    private volatile boolean stopped;
    private Assembly parts;

    @Reference
    protected Restorer restorer;

    @Activate
    protected void activate() {
        start(new DefaultServiceDirectory(), new ControllerClock());
        restorer.deactivate();
    }

    void start(ServiceDirectory services, ControllerClock clock) {
        eventDispatcher = services.get(EventDeliveryService.class);
        eventDispatcher.addSink(PlacementEvent.class, listenerRegistry);
        parts = new Assembly(services, clock, this::planner, this::post);
        LOG.info("Started with {} stored placements", placements().size());
    }

    /** Running jobs must not notice an upgrade, so every rule stays. */
    @Deactivate
    protected void deactivate() {
        stopped = true;
        parts.close();
        eventDispatcher.removeSink(PlacementEvent.class);
        placements().stream()
                .filter(NamedPlacement::isSteered)
                .forEach(placement -> LOG.info(
                        "Placement {} stays: the rules of its {} routes between {} keep forwarding, without repair",
                        placement.name(),
                        placement.routes().size(),
                        placement.endpoints().values()));
        LOG.info("Stopped");
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    protected void addStrategy(Strategy strategy) {
        if (strategies().contains(strategy.name())) {
            LOG.warn("{} is ignored: there is a strategy named {} already", strategy.getClass(), strategy.name());
        } else {
            strategies.add(strategy);
        }
    }

    protected void removeStrategy(Strategy strategy) {
        strategies.remove(strategy);
    }

    private Planner planner() {
        return new Planner(strategies);
    }

    private <T> T limited(Supplier<T> request) {
        return holding(requests, MOST_REQUESTS + " requests", request);
    }

    /** For a request that changes nothing. */
    private <T> T asked(Supplier<T> question) {
        return holding(questions, MOST_QUESTIONS + " requests that only plan", () -> limited(question));
    }

    private static <T> T holding(Semaphore places, String holders, Supplier<T> request) {
        if (!places.tryAcquire()) {
            throw new RefusedException(UNAVAILABLE, holders + " are running already; ask again");
        }
        try {
            return request.get();
        } finally {
            places.release();
        }
    }

    @Override
    public Answer place(String name, Order order, Precondition expected, Search search) {
        return limited(() -> parts.placer.place(name, order, expected, false, search));
    }

    @Override
    public Answer dryRun(String name, Order order, Precondition expected, Search search) {
        return asked(() -> parts.placer.place(name, order, expected, true, search));
    }

    @Override
    public Answer adopt(String name, Request request, Placement placement) {
        return limited(() -> parts.placer.adopt(name, request, placement));
    }

    @Override
    public Answer rebalance(String name, Precondition expected, boolean dryRun, Search search) {
        Supplier<Answer> request = () -> parts.placer.rebalance(name, expected, dryRun, search);
        return dryRun ? asked(request) : limited(request);
    }

    @Override
    public Optional<String> remove(String name, Precondition expected, Removal how) {
        Optional<NamedPlacement> left = limited(() -> {
            NamedPlacement found = get(name);
            expected.check(name, Optional.of(found));
            parts.leader.remove(name, how, expected == Precondition.NONE ? "" : found.revision());
            return await(name, now -> now.untold().isEmpty() && now.state() != NamedPlacement.State.REMOVING);
        });
        // A placement that stays without a reason is a new one of the same name.
        left.filter(placement -> !placement.isRunning()).ifPresent(placement -> {
            throw new RefusedException(
                    FAILED, placement.reason() + "; remove it again to retry, or with --force to forget it");
        });
        return parts.store.takeSavedState(name);
    }

    @Override
    public Answer awaitMaster(Answer answer, Consumer<String> progress) {
        if (answer.placement().untold().isEmpty()) {
            return answer;
        }
        String name = answer.placement().name();
        long upTo = answer.placement().sequence();
        Set<String> shown = new HashSet<>();
        NamedPlacement told = limited(() -> await(name, now -> {
                    report(name).lines().stream().filter(shown::add).forEach(progress);
                    return now.told() >= upTo;
                }))
                .orElseGet(() -> get(name));
        for (Change change : told.history()) {
            if (change.sequence() > upTo && change.type() == PlacementEvent.Type.FAILED) {
                throw new RefusedException(FAILED, change.detail());
            }
        }
        return new Answer(told, answer.changed(), answer.notes(), answer.schedule());
    }

    /** The placement once the condition holds, or nothing once it is gone. */
    private Optional<NamedPlacement> await(String name, Predicate<NamedPlacement> condition) {
        Semaphore news = new Semaphore(0);
        PlacementListener listener = event -> news.release();
        addListener(listener);
        try {
            while (!stopped) {
                Optional<NamedPlacement> now = find(name);
                if (now.isEmpty() || condition.test(now.get())) {
                    return now;
                }
                news.tryAcquire(PROGRESS_MS, TimeUnit.MILLISECONDS);
            }
            throw new RefusedException(UNAVAILABLE, "the app has stopped; it carries on when it is started again");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("stopped waiting; the controller carries on, and snr-show tells how far");
        } finally {
            removeListener(listener);
        }
    }

    @Override
    public List<NamedPlacement> placements() {
        return parts.store.all();
    }

    @Override
    public Optional<NamedPlacement> find(String name) {
        return parts.store.get(name);
    }

    @Override
    public NamedPlacement get(String name) {
        return parts.placer.stored(name);
    }

    @Override
    public Report report(String name) {
        return Report.of(parts.store.journal(name).read());
    }

    @Override
    public NetworkStatus status() {
        Snapshot snapshot = new Snapshot(parts.reader, placements(), null);
        return new NetworkStatus(snapshot.free, snapshot.view.problems());
    }

    @Override
    public Placement score(Request request, List<String> sites, Search search) {
        return plan(SearchSize.ofScore(request, sites), network -> planner().score(network, request, sites, search));
    }

    @Override
    public List<Outcome> compare(Request request, Search search) {
        return plan(SearchSize.ofPlacement(request), network -> planner().compare(network, request, search));
    }

    @Override
    public Tradeoffs tradeoffs(Request request, Search search) {
        return plan(SearchSize.ofTradeoffs(request), network -> planner().tradeoffs(network, request, search));
    }

    @Override
    public <T> T plan(SearchSize size, Function<Network, T> question) {
        return asked(() -> question.apply(new Snapshot(parts.reader, placements(), null).forSearch(size)));
    }

    @Override
    public <T> T plan(String name, Order order, Function<Request, SearchSize> size, Question<T> question) {
        return asked(() ->
                parts.placer.ask(name, order, size, (network, request) -> question.ask(planner(), network, request)));
    }

    @Override
    public List<String> strategies() {
        return planner().strategyNames();
    }

    @Override
    public Set<String> clusters() {
        return Set.copyOf(parts.config.clusters().keySet());
    }
}
