package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.onos.control.Fabric.link;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.onlab.metrics.MetricsManager;
import org.onlab.packet.Ethernet;
import org.onlab.packet.IpPrefix;
import org.onosproject.cluster.NodeId;
import org.onosproject.common.event.impl.TestEventDispatcher;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreServiceAdapter;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.core.IdGenerator;
import org.onosproject.event.impl.CoreEventDispatcher;
import org.onosproject.mastership.MastershipServiceAdapter;
import org.onosproject.mastership.MastershipTerm;
import org.onosproject.mastership.MastershipTermService;
import org.onosproject.net.AbstractProjectableModel;
import org.onosproject.net.DeviceId;
import org.onosproject.net.MastershipRole;
import org.onosproject.net.behaviour.Pipeliner;
import org.onosproject.net.config.ConfigFactory;
import org.onosproject.net.config.NetworkConfigListener;
import org.onosproject.net.config.NetworkConfigService;
import org.onosproject.net.config.basics.BasicLinkConfig;
import org.onosproject.net.config.basics.SubjectFactories;
import org.onosproject.net.config.impl.NetworkConfigManager;
import org.onosproject.net.device.impl.DeviceManager;
import org.onosproject.net.driver.DefaultDriver;
import org.onosproject.net.driver.Driver;
import org.onosproject.net.driver.DriverServiceAdapter;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.impl.FlowRuleManager;
import org.onosproject.net.group.impl.GroupManager;
import org.onosproject.net.host.impl.HostManager;
import org.onosproject.net.link.impl.LinkManager;
import org.onosproject.net.packet.impl.PacketManager;
import org.onosproject.net.topology.impl.DefaultTopologyProvider;
import org.onosproject.net.topology.impl.TopologyManager;
import org.onosproject.store.config.impl.DistributedNetworkConfigStore;
import org.onosproject.store.trivial.SimpleDeviceStore;
import org.onosproject.store.trivial.SimpleLinkStore;
import org.onosproject.store.trivial.SimplePacketStore;
import org.onosproject.store.trivial.SimpleTopologyStore;
import org.snr.json.Json;
import org.snr.onos.Answer;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.PlacementEvent;
import org.snr.onos.SitePair;
import org.snr.placement.Networks;
import org.snr.placement.Search;

/** The app on ONOS's real device, link, host, topology, flow, packet and configuration managers, in this JVM. */
final class Controller implements AutoCloseable {
    static final ApplicationId APP = new DefaultApplicationId(7, "org.snr");
    static final ApplicationId OTHER_APP = new DefaultApplicationId(8, "org.example.other");
    private static final NodeId MASTER = new NodeId("node1");

    final Wiring onos = new Wiring();
    final Peers peers = onos.add(new Peers());
    final SkippingClock clock = new SkippingClock();
    final Fabric fabric;
    final Switches switches;
    final GroupTables groups;
    final List<PlacementEvent> events = new CopyOnWriteArrayList<>();
    /** The cluster's running nodes; the first one leads. */
    final List<PlacementManager> nodes = new CopyOnWriteArrayList<>();

    private final ObjectNode settings = Json.object()
            .put("drainMs", 0)
            .put("discoveryMs", 0)
            .put("rerouteHoldDownMs", 0)
            .put("maxProbesPerSecond", 0);
    private final ObjectNode sites = Json.object();
    private int nodesStarted;

    Controller() {
        peers.join(onos, MASTER);
        onos.start(new CoreEventDispatcher());
        SubjectFactories.setCoreService(onos.add(new Core()));
        onos.add(new Masters());
        AbstractProjectableModel.setDriverService(null, onos.add(new Drivers()));
        onos.start(new DistributedNetworkConfigStore());
        onos.start(new NetworkConfigManager())
                .registerConfigFactory(
                        new ConfigFactory<>(SubjectFactories.LINK_SUBJECT_FACTORY, BasicLinkConfig.class, "basic") {
                            @Override
                            public BasicLinkConfig createConfig() {
                                return new BasicLinkConfig();
                            }
                        });
        List.of(
                        new SimpleDeviceStore(),
                        new DeviceManager(),
                        new SimpleLinkStore(),
                        new LinkManager(),
                        new SimplePacketStore(),
                        new PacketManager(),
                        new Fabric.HostStore(),
                        new HostManager(),
                        new SimpleTopologyStore(),
                        new TopologyManager(),
                        new DefaultTopologyProvider(),
                        new Switches.Store())
                .forEach(onos::start);
        // Unlike the distributed store, this one has no topology until the provider's thread has made the first.
        await(() ->
                assertThat(onos.get(TopologyManager.class).currentTopology()).isNotNull());
        fabric = new Fabric(onos);
        onos.start(new GroupTables.Store());
        groups = new GroupTables(onos.start(new GroupManager()), fabric);
        switches = new Switches(onos.start(new FlowRuleManager()), fabric, groups);
        startNode();
        set("drainMs", 0);
    }

    PlacementManager startNode() {
        Wiring node = onos.forNode();
        peers.join(node, new NodeId("node" + ++nodesStarted));
        node.add(new TestEventDispatcher());
        node.add(new MetricsManager());
        PlacementManager manager = new PlacementManager();
        manager.start(node, clock);
        if (nodes.isEmpty()) {
            manager.addListener(events::add);
        }
        nodes.add(manager);
        return manager;
    }

    void stopNode() {
        nodes.remove(0).deactivate();
    }

    PlacementManager app() {
        return nodes.get(0);
    }

    static void await(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .pollInSameThread()
                .atMost(Duration.ofSeconds(Long.getLong("snr.patience", 30)))
                .untilAsserted(assertion);
    }

    /** Posts one entry, such as {@code links/SRC-DST/snr}, and waits until its event has been handed out. */
    void configure(String subjectClass, String subject, String key, String json) {
        NetworkConfigService service = onos.get(NetworkConfigService.class);
        CompletableFuture<Void> heard = new CompletableFuture<>();
        NetworkConfigListener listener = event -> {
            if (event.config().isPresent()) {
                heard.complete(null);
            }
        };
        service.addListener(listener);
        try {
            service.applyConfig(
                    subjectClass,
                    service.getSubjectFactory(subjectClass).createSubject(subject),
                    key,
                    Json.parse(json.replace('\'', '"')));
            await(() -> assertThat(heard).isDone());
        } finally {
            service.removeListener(listener);
        }
    }

    /** Goes back to the default drain, discovery and hold-down times, for {@link #awaitSkipping} to skip. */
    Controller withRealTimes() {
        settings.remove(List.of("drainMs", "discoveryMs", "rerouteHoldDownMs"));
        configure("apps", "org.snr", "settings", settings.toString());
        return this;
    }

    /** Gives the first so many switches failover groups. */
    Controller withGroups(int switchCount) {
        IntStream.rangeClosed(1, switchCount).mapToObj(Fabric::device).forEach(groups.capable::add);
        return this;
    }

    /** Lets time pass quickly until the assertion holds, but not while a switch is working on its answer. */
    void awaitSkipping(ThrowingRunnable assertion) {
        AtomicInteger tries = new AtomicInteger();
        await(() -> {
            if (tries.incrementAndGet() > 1 && switches.isIdle()) {
                clock.skip(Duration.ofSeconds(2));
            }
            assertion.run();
        });
    }

    /** Has another app add a rule, and waits until the switch holds it. */
    FlowRule addOtherRule(int device, int priority, TrafficSelector.Builder match, TrafficTreatment.Builder actions) {
        FlowRule rule = DefaultFlowRule.builder()
                .fromApp(OTHER_APP)
                .forDevice(Fabric.device(device))
                .withPriority(priority)
                .withSelector(match.build())
                .withTreatment(actions.build())
                .makePermanent()
                .build();
        onos.get(FlowRuleService.class).applyFlowRules(rule);
        await(() -> assertThat(switches.allRules()).anyMatch(rule::exactMatch));
        return rule;
    }

    /** As ONOS's ACL app does. */
    FlowRule deny(int device, String from, String to) {
        return addOtherRule(
                device,
                30_000,
                DefaultTrafficSelector.builder()
                        .matchEthType(Ethernet.TYPE_IPV4)
                        .matchIPSrc(IpPrefix.valueOf(from + "/32"))
                        .matchIPDst(IpPrefix.valueOf(to + "/32")),
                DefaultTrafficTreatment.builder());
    }

    /** As fwd does. */
    FlowRule forward(int device, int fromHost, int toHost, int nextDevice) {
        return addOtherRule(
                device,
                10,
                DefaultTrafficSelector.builder()
                        .matchEthSrc(Fabric.host(fromHost).mac())
                        .matchEthDst(Fabric.host(toHost).mac()),
                DefaultTrafficTreatment.builder()
                        .setOutput(Fabric.towards(device, nextDevice).port()));
    }

    void set(String setting, int value) {
        configure("apps", "org.snr", "settings", settings.put(setting, value).toString());
    }

    /** Declares host n as the site sN on port 1 of switch n, with any further or other fields. */
    void site(int number, String more) {
        sites.putObject("s" + number)
                .put("mac", Fabric.host(number).mac().toString())
                .put("ip", Fabric.ip(number))
                .put("location", Fabric.port(number, 1).toString())
                .setAll((ObjectNode) Json.parse("{" + more.replace('\'', '"') + "}"));
        configure("apps", "org.snr", "sites", sites.toString());
    }

    void retire(int number) {
        sites.remove("s" + number);
        configure("apps", "org.snr", "sites", sites.toString());
    }

    void delay(int a, int b, double ms) {
        configure("links", link(a, b), "snr", "{'delayMs': " + ms + "}");
    }

    /** Connects the switches, and lays cables given as two ends and a delay in ms, or -1 for none. */
    void build(int switchCount, int[]... cables) {
        for (int number = 1; number <= switchCount; number++) {
            fabric.connect(number);
        }
        for (int[] cable : cables) {
            fabric.lay(cable[0], cable[1]);
            if (cable[2] >= 0) {
                delay(cable[0], cable[1], cable[2]);
            }
        }
        awaitLinks();
    }

    void awaitLinks() {
        Set<String> working = fabric.cables.keySet().stream()
                .filter(fabric::works)
                .map(end -> end + "-" + fabric.cables.get(end))
                .collect(Collectors.toSet());
        AtomicInteger tries = new AtomicInteger();
        await(() -> {
            // ONOS builds topologies on several threads, and its test store can keep an older one last.
            if (tries.incrementAndGet() % 200 == 0) {
                onos.get(DefaultTopologyProvider.class).triggerRecompute();
            }
            assertThat(app().network().links().stream().map(link -> link.id()).filter(id -> id.startsWith("of:")))
                    .containsExactlyInAnyOrderElementsOf(working);
        });
    }

    /** Four sites in a ring, in which s1 and s2 are closest, and the way round from s1 to s2 takes 30 ms. */
    Controller withRing() {
        build(4, new int[] {1, 2, 1}, new int[] {2, 3, 9}, new int[] {3, 4, 10}, new int[] {4, 1, 11});
        for (int number = 1; number <= 4; number++) {
            site(number, "");
        }
        return this;
    }

    /** Options as on a command line, such as {@code --workers 2}. */
    static Order order(String options) {
        return Order.parse(Networks.options(options));
    }

    Answer place(String name, String options) {
        return app().place(name, order(options), new Search());
    }

    List<String> path(String name, String from, String to) {
        return app().get(name).routes().get(new SitePair(from, to)).path();
    }

    void awaitState(String name, NamedPlacement.State state) {
        await(() -> assertThat(app().get(name).state()).isEqualTo(state));
    }

    /** The parts of one fault arrive one by one, so the first reason need not be the last. */
    void awaitDegraded(String name, String reason) {
        await(() -> {
            NamedPlacement placement = app().get(name);
            assertThat(placement.state()).isEqualTo(NamedPlacement.State.DEGRADED);
            assertThat(placement.reason()).contains(reason);
        });
    }

    void awaitExactRules() {
        await(this::assertExactRules);
    }

    void assertExactRules() {
        new RuleCheck(this).assertExact();
    }

    @Override
    public void close() {
        while (!nodes.isEmpty()) {
            stopNode();
        }
        groups.close();
        switches.close();
        fabric.close();
        onos.close();
    }

    private static final class Core extends CoreServiceAdapter {
        private final AtomicLong ids = new AtomicLong();

        @Override
        public ApplicationId registerApplication(String name) {
            return APP;
        }

        @Override
        public ApplicationId getAppId(String name) {
            return APP;
        }

        @Override
        public ApplicationId getAppId(Short id) {
            return id == APP.id() ? APP : OTHER_APP;
        }

        @Override
        public IdGenerator getIdGenerator(String topic) {
            return ids::incrementAndGet;
        }
    }

    private static final class Drivers extends DriverServiceAdapter {
        @Override
        public Driver getDriver(DeviceId device) {
            return new DefaultDriver("plain", List.of(), "", "", "", Map.of(), Map.of());
        }

        /** Broadcom's switches get a driver that inherits a pipeline of many tables. */
        @Override
        public Driver getDriver(String manufacturer, String hardware, String software) {
            Driver parent = new DefaultDriver(
                    "ofdpa", List.of(), "", "", "", Map.of(Pipeliner.class, Ofdpa2Pipeline.class), Map.of());
            return manufacturer.equals("Broadcom")
                    ? new DefaultDriver("accton-ofdpa3", List.of(parent), "", "", "", Map.of(), Map.of())
                    : getDriver(Fabric.device(1));
        }
    }

    private interface Ofdpa2Pipeline extends Pipeliner {}

    /** The one set of managers masters every switch. */
    private static final class Masters extends MastershipServiceAdapter implements MastershipTermService {
        @Override
        public MastershipRole getLocalRole(DeviceId device) {
            return MastershipRole.MASTER;
        }

        @Override
        public CompletableFuture<MastershipRole> requestRoleFor(DeviceId device) {
            return CompletableFuture.completedFuture(MastershipRole.MASTER);
        }

        @Override
        public CompletableFuture<Void> relinquishMastership(DeviceId device) {
            return CompletableFuture.completedFuture(null);
        }

        @Override
        public NodeId getMasterFor(DeviceId device) {
            return MASTER;
        }

        @Override
        public MastershipTerm getMastershipTerm(DeviceId device) {
            return MastershipTerm.of(MASTER, 1);
        }
    }
}
