package org.snr.lab.providers;

import static org.snr.lab.providers.Switches.OPENFLOW;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.CompletedBatchOperation;
import org.onosproject.net.flow.DefaultFlowEntry;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowEntry.FlowEntryState;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleProvider;
import org.onosproject.net.flow.FlowRuleProviderRegistry;
import org.onosproject.net.flow.FlowRuleProviderService;
import org.onosproject.net.flow.IndexTableId;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchEntry;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchOperation;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.projectfloodlight.openflow.protocol.OFBarrierReply;
import org.projectfloodlight.openflow.protocol.OFErrorMsg;
import org.projectfloodlight.openflow.protocol.OFFlowMod;
import org.projectfloodlight.openflow.protocol.OFFlowModFlags;
import org.projectfloodlight.openflow.protocol.OFFlowRemoved;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.errormsg.OFBadRequestErrorMsg;
import org.projectfloodlight.openflow.protocol.match.Match;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.TableId;
import org.projectfloodlight.openflow.types.U64;
import org.slf4j.LoggerFactory;

/** Writes flow rules, confirms each batch by a barrier, and reports what the switches hold every five seconds. */
@Component(
        immediate = true,
        service = {})
@SuppressWarnings("deprecation") // The provider interface takes only the old batch classes.
public final class LabFlowProvider extends AbstractProvider implements FlowRuleProvider {
    private static final Duration POLL = Duration.ofSeconds(5);
    private static final long BATCH_SECONDS = 10;
    /** An error quotes the start of the refused message, where the cookie follows the header. */
    private static final int COOKIE_OFFSET = 8;

    @Reference
    OpenFlowController controller;

    @Reference
    FlowRuleProviderRegistry registry;

    private Switches switches;
    private FlowRuleProviderService core;

    /** As on a stock ONOS, an unanswered batch fails only when later batches make the cache look at it. */
    private final Cache<Long, Batch> unconfirmed = CacheBuilder.newBuilder()
            .expireAfterWrite(BATCH_SECONDS, TimeUnit.SECONDS)
            .<Long, Batch>removalListener(removal -> {
                if (removal.wasEvicted()) {
                    removal.getValue().abandon();
                }
            })
            .build();

    public LabFlowProvider() {
        super(Switches.PROVIDER);
    }

    @Activate
    void activate() {
        switches = new Switches(controller, "flows");
        core = registry.register(this);
        switches.poll(
                POLL,
                OPENFLOW.buildFlowStatsRequest()
                        .setTableId(TableId.ALL)
                        .setOutPort(OFPort.ANY)
                        .build(),
                this::received);
    }

    @Deactivate
    void deactivate() {
        switches.close();
        registry.unregister(this);
    }

    @Override
    public void applyFlowRule(FlowRule... rules) {
        for (FlowRule rule : rules) {
            switches.send(rule.deviceId(), flowMod(FlowRuleBatchEntry.FlowRuleOperation.ADD, rule, 0));
        }
    }

    @Override
    public void removeFlowRule(FlowRule... rules) {
        for (FlowRule rule : rules) {
            switches.send(rule.deviceId(), flowMod(FlowRuleBatchEntry.FlowRuleOperation.REMOVE, rule, 0));
        }
    }

    @Override
    public void executeBatch(FlowRuleBatchOperation operation) {
        Batch batch = new Batch(operation);
        Optional<OpenFlowSwitch> target = switches.find(operation.deviceId());
        if (target.isEmpty()) {
            batch.abandon();
            return;
        }
        // A set, because a stock ONOS does not keep the order within a batch either.
        Set<OFMessage> changes = new HashSet<>();
        operation
                .getOperations()
                .forEach(entry -> changes.add(flowMod(entry.operator(), entry.target(), operation.id())));
        List<OFMessage> messages = new ArrayList<>(changes);
        messages.add(OPENFLOW.buildBarrierRequest().setXid(operation.id()).build());
        unconfirmed.put(operation.id(), batch);
        target.get().sendMsg(messages);
    }

    private static OFFlowMod flowMod(FlowRuleBatchEntry.FlowRuleOperation operation, FlowRule rule, long xid) {
        OFFlowMod.Builder mod = OPENFLOW.buildFlowDeleteStrict();
        if (operation != FlowRuleBatchEntry.FlowRuleOperation.REMOVE) {
            mod = operation == FlowRuleBatchEntry.FlowRuleOperation.ADD
                    ? OPENFLOW.buildFlowAdd()
                    : OPENFLOW.buildFlowModify();
            mod.setInstructions(Actions.instructions(rule.treatment()));
        }
        return mod.setXid(xid)
                .setCookie(U64.of(rule.id().value()))
                .setTableId(TableId.of(((IndexTableId) rule.table()).id()))
                .setPriority(rule.priority())
                .setMatch(Matches.match(rule.selector()))
                .setHardTimeout(rule.hardTimeout())
                .setFlags(Set.of(OFFlowModFlags.SEND_FLOW_REM))
                .build();
    }

    private void received(Dpid dpid, OFMessage message) {
        DeviceId device = Switches.idOf(dpid);
        if (message instanceof OFFlowStatsReply) {
            core.pushFlowMetrics(
                    device,
                    ((OFFlowStatsReply) message)
                            .getEntries().stream()
                                    .map(statistics -> entry(device, statistics))
                                    .collect(Collectors.toList()));
        } else if (message instanceof OFFlowRemoved) {
            core.flowRemoved(entry(device, (OFFlowRemoved) message));
        } else if (message instanceof OFBarrierReply) {
            Optional.ofNullable(unconfirmed.asMap().remove(message.getXid())).ifPresent(Batch::complete);
        } else if (message instanceof OFErrorMsg) {
            LoggerFactory.getLogger(getClass()).warn("{} answered {}", device, message);
            Batch batch = unconfirmed.getIfPresent(message.getXid());
            // A stock ONOS takes no notice of BAD_REQUEST.
            if (batch != null && !(message instanceof OFBadRequestErrorMsg)) {
                batch.refuse(ByteBuffer.wrap(((OFErrorMsg) message).getData().getData())
                        .getLong(COOKIE_OFFSET));
            }
        }
    }

    private static FlowEntry entry(DeviceId device, OFFlowStatsEntry statistics) {
        FlowRule rule = rule(
                        device,
                        statistics.getTableId(),
                        statistics.getPriority(),
                        statistics.getMatch(),
                        statistics.getCookie())
                .withTreatment(Actions.treatment(statistics.getInstructions()))
                .build();
        return new DefaultFlowEntry(
                rule,
                FlowEntryState.ADDED,
                statistics.getDurationSec(),
                statistics.getPacketCount().getValue(),
                statistics.getByteCount().getValue());
    }

    private static FlowEntry entry(DeviceId device, OFFlowRemoved removed) {
        FlowRule rule = rule(
                        device, removed.getTableId(), removed.getPriority(), removed.getMatch(), removed.getCookie())
                .withReason(FlowRule.FlowRemoveReason.parseShort(
                        (short) removed.getReason().ordinal()))
                .build();
        return new DefaultFlowEntry(
                rule,
                FlowEntryState.REMOVED,
                removed.getDurationSec(),
                removed.getPacketCount().getValue(),
                removed.getByteCount().getValue());
    }

    private static FlowRule.Builder rule(DeviceId device, TableId table, int priority, Match match, U64 cookie) {
        return DefaultFlowRule.builder()
                .forDevice(device)
                .forTable(table.getValue())
                .withPriority(priority)
                .withSelector(Matches.selector(match))
                .withCookie(cookie.getValue())
                .withIdleTimeout(0);
    }

    /** A batch between its rules and its barrier's reply. */
    private final class Batch {
        private final FlowRuleBatchOperation operation;
        private final Set<FlowRule> refused = ConcurrentHashMap.newKeySet();

        Batch(FlowRuleBatchOperation operation) {
            this.operation = operation;
        }

        void refuse(long cookie) {
            rules().filter(rule -> rule.id().value() == cookie).forEach(refused::add);
        }

        void abandon() {
            rules().forEach(refused::add);
            complete();
        }

        void complete() {
            core.batchOperationCompleted(
                    operation.id(), new CompletedBatchOperation(refused.isEmpty(), refused, operation.deviceId()));
        }

        private Stream<FlowRule> rules() {
            return operation.getOperations().stream().map(FlowRuleBatchEntry::target);
        }
    }
}
