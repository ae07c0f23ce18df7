package org.snr.lab.healing;

import static org.onlab.osgi.DefaultServiceDirectory.getService;

import com.codahale.metrics.MetricFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.karaf.shell.api.console.Command;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Parser;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.onlab.metrics.MetricsService;
import org.onlab.packet.Ethernet;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.FilteredConnectPoint;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleOperations;
import org.onosproject.net.flow.FlowRuleOperationsContext;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.intent.Intent;
import org.onosproject.net.intent.IntentEvent;
import org.onosproject.net.intent.IntentListener;
import org.onosproject.net.intent.IntentService;
import org.onosproject.net.intent.IntentState;
import org.onosproject.net.intent.PointToPointIntent;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.snr.onos.Endpoint;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.PlacementService;
import org.snr.placement.Search;

/**
 * Runs inside the controller, as the console command {@code install-race WORKERS}. It installs the same pairs in three
 * ways, one after the other on empty tables, and prints the milliseconds of each.
 */
public final class InstallRace implements BundleActivator, Command {
    private static final long PATIENCE_SECONDS = 60;

    private final FlowRuleService flows = getService(FlowRuleService.class);
    private final IntentService intents = getService(IntentService.class);
    private final PlacementService placements = getService(PlacementService.class);
    private final ApplicationId snr = getService(CoreService.class).getAppId("org.snr");
    private final ApplicationId own = getService(CoreService.class).registerApplication("org.snr.race");

    @Override
    public Object execute(Session session, List<Object> arguments) throws Exception {
        Order order = Order.parse(Map.of("workers", List.of(arguments.get(0).toString())));
        List<Long> earlier = installTimes();
        long start = System.nanoTime();
        NamedPlacement placed = placements.place("race", order, new Search()).placement();
        double wholeMs = (System.nanoTime() - start) / 1e6 - placed.placement().solveMillis();
        List<Long> times = installTimes();
        earlier.forEach(times::remove);
        List<FlowRule> rules = new ArrayList<>();
        flows.getFlowEntriesById(snr)
                .forEach(entry -> rules.add(DefaultFlowRule.builder()
                        .forDevice(entry.deviceId())
                        .fromApp(own)
                        .withPriority(entry.priority())
                        .withSelector(entry.selector())
                        .withTreatment(entry.treatment())
                        .makePermanent()
                        .build()));
        int count = flows.getFlowRuleCount() - rules.size();
        placements.remove("race", false);
        rest(() -> flows.getFlowRuleCount() == count);

        double batchMs = oneBatch(rules);
        flows.removeFlowRules(rules.toArray(FlowRule[]::new));
        rest(() -> flows.getFlowRuleCount() == count);

        double intentsMs = asIntents(placed);
        rest(() -> flows.getFlowRuleCount() == count);
        System.out.println(rules.size() + " " + times.get(0) / 1e6 + " " + wholeMs + " " + batchMs + " " + intentsMs);
        return null;
    }

    private static List<Long> installTimes() {
        long[] nanos = getService(MetricsService.class)
                .getTimers(MetricFilter.ALL)
                .get("SNR.placements.installing")
                .getSnapshot()
                .getValues();
        return LongStream.of(nanos).boxed().collect(Collectors.toList());
    }

    private double oneBatch(List<FlowRule> rules) throws Exception {
        CompletableFuture<Long> confirmed = new CompletableFuture<>();
        long start = System.nanoTime();
        FlowRuleOperations.Builder batch = FlowRuleOperations.builder();
        rules.forEach(batch::add);
        flows.apply(batch.build(new FlowRuleOperationsContext() {
            @Override
            public void onSuccess(FlowRuleOperations operations) {
                confirmed.complete(System.nanoTime());
            }
        }));
        return (confirmed.get(PATIENCE_SECONDS, TimeUnit.SECONDS) - start) / 1e6;
    }

    private double asIntents(NamedPlacement placed) throws InterruptedException {
        List<Intent> all = placed.routes().keySet().stream()
                .map(pair -> intent(
                        placed.endpoints().get(pair.from()), placed.endpoints().get(pair.to())))
                .collect(Collectors.toList());
        CountDownLatch installed = new CountDownLatch(all.size());
        IntentListener listener = event -> {
            if (event.type() == IntentEvent.Type.INSTALLED) {
                installed.countDown();
            }
        };
        intents.addListener(listener);
        long start = System.nanoTime();
        all.forEach(intents::submit);
        if (!installed.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
            throw new IllegalStateException(installed.getCount() + " intents were not installed");
        }
        double ms = (System.nanoTime() - start) / 1e6;
        intents.removeListener(listener);
        all.forEach(intents::withdraw);
        rest(() -> all.stream().allMatch(intent -> intents.getIntentState(intent.key()) == IntentState.WITHDRAWN));
        all.forEach(intents::purge);
        rest(() -> intents.getIntentCount() == 0);
        return ms;
    }

    private Intent intent(Endpoint from, Endpoint to) {
        return PointToPointIntent.builder()
                .appId(own)
                .filteredIngressPoint(new FilteredConnectPoint(from.location()))
                .filteredEgressPoint(new FilteredConnectPoint(to.location()))
                .selector(DefaultTrafficSelector.builder()
                        .matchEthType(Ethernet.TYPE_IPV4)
                        .matchIPSrc(from.ip().toIpPrefix())
                        .matchIPDst(to.ip().toIpPrefix())
                        .build())
                .build();
    }

    /** Waits for the condition, and leaves the switches a moment to finish what it does not show. */
    private static void rest(BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        do {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException("the controller did not settle");
            }
            Thread.sleep(200);
        } while (!condition.getAsBoolean());
    }

    @Override
    public void start(BundleContext context) {
        getService(SessionFactory.class).getRegistry().register(this);
    }

    @Override
    public void stop(BundleContext context) {
        getService(SessionFactory.class).getRegistry().unregister(this);
    }

    @Override
    public String getScope() {
        return "lab";
    }

    @Override
    public String getName() {
        return "install-race";
    }

    @Override
    public String getDescription() {
        return "Times one placement's rules by the app, as one batch and as intents";
    }

    @Override
    public Completer getCompleter(boolean scoped) {
        return null;
    }

    @Override
    public Parser getParser() {
        return null;
    }
}
