package org.snr.lab.providers;

import static org.snr.lab.providers.Switches.OPENFLOW;

import com.google.common.collect.BiMap;
import com.google.common.collect.ImmutableBiMap;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.onosproject.core.GroupId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.group.DefaultGroup;
import org.onosproject.net.group.DefaultGroupBucket;
import org.onosproject.net.group.Group;
import org.onosproject.net.group.GroupBucket;
import org.onosproject.net.group.GroupBuckets;
import org.onosproject.net.group.GroupDescription;
import org.onosproject.net.group.GroupOperation;
import org.onosproject.net.group.GroupOperations;
import org.onosproject.net.group.GroupProvider;
import org.onosproject.net.group.GroupProviderRegistry;
import org.onosproject.net.group.GroupProviderService;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.projectfloodlight.openflow.protocol.OFBucket;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsEntry;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupMod;
import org.projectfloodlight.openflow.protocol.OFGroupType;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.types.OFGroup;
import org.projectfloodlight.openflow.types.OFPort;

/** Writes groups. As on a stock ONOS there is no barrier: a group counts as added when a poll has seen it. */
@Component(
        immediate = true,
        service = {})
public final class LabGroupProvider extends AbstractProvider implements GroupProvider {
    private static final Duration POLL = Duration.ofSeconds(10);
    private static final BiMap<GroupDescription.Type, OFGroupType> TYPES = ImmutableBiMap.of(
            GroupDescription.Type.ALL, OFGroupType.ALL,
            GroupDescription.Type.SELECT, OFGroupType.SELECT,
            GroupDescription.Type.INDIRECT, OFGroupType.INDIRECT,
            GroupDescription.Type.FAILOVER, OFGroupType.FF);

    @Reference
    OpenFlowController controller;

    @Reference
    GroupProviderRegistry registry;

    private Switches switches;
    private GroupProviderService core;

    public LabGroupProvider() {
        super(Switches.PROVIDER);
    }

    @Activate
    void activate() {
        switches = new Switches(controller, "groups");
        core = registry.register(this);
        switches.poll(POLL, OPENFLOW.buildGroupDescStatsRequest().build(), this::received);
    }

    @Deactivate
    void deactivate() {
        switches.close();
        registry.unregister(this);
    }

    @Override
    public void performGroupOperation(DeviceId device, GroupOperations operations) {
        for (GroupOperation operation : operations.operations()) {
            OFGroupMod.Builder mod = OPENFLOW.buildGroupDelete();
            if (operation.opType() != GroupOperation.Type.DELETE) {
                mod = operation.opType() == GroupOperation.Type.ADD
                        ? OPENFLOW.buildGroupAdd()
                        : OPENFLOW.buildGroupModify();
                mod.setBuckets(operation.buckets().buckets().stream()
                        .map(LabGroupProvider::wire)
                        .collect(Collectors.toList()));
            }
            switches.send(
                    device,
                    mod.setXid(0)
                            .setGroup(OFGroup.of(operation.groupId().id()))
                            .setGroupType(TYPES.get(operation.groupType()))
                            .build());
        }
    }

    private static OFBucket wire(GroupBucket bucket) {
        return OPENFLOW.buildBucket()
                .setActions(Actions.actions(bucket.treatment().allInstructions()))
                .setWeight(bucket.type() == GroupDescription.Type.SELECT ? bucket.weight() : 0)
                .setWatchPort(bucket.watchPort() == null ? OFPort.ANY : Switches.ofPort(bucket.watchPort()))
                .setWatchGroup(
                        bucket.watchGroup() == null
                                ? OFGroup.ANY
                                : OFGroup.of(bucket.watchGroup().id()))
                .build();
    }

    private void received(Dpid dpid, OFMessage message) {
        if (message instanceof OFGroupDescStatsReply) {
            DeviceId device = Switches.idOf(dpid);
            core.pushGroupMetrics(
                    device,
                    ((OFGroupDescStatsReply) message)
                            .getEntries().stream()
                                    .map(entry -> group(device, entry))
                                    .collect(Collectors.toList()));
        }
    }

    private static Group group(DeviceId device, OFGroupDescStatsEntry entry) {
        GroupDescription.Type type = TYPES.inverse().get(entry.getGroupType());
        List<GroupBucket> buckets =
                entry.getBuckets().stream().map(bucket -> bucket(type, bucket)).collect(Collectors.toList());
        return new DefaultGroup(
                new GroupId(entry.getGroup().getGroupNumber()), device, type, new GroupBuckets(buckets));
    }

    private static GroupBucket bucket(GroupDescription.Type type, OFBucket bucket) {
        TrafficTreatment treatment =
                Actions.treatment(List.of(OPENFLOW.instructions().applyActions(bucket.getActions())));
        switch (type) {
            case FAILOVER:
                return DefaultGroupBucket.createFailoverGroupBucket(
                        treatment,
                        Switches.portNumber(bucket.getWatchPort()),
                        new GroupId(bucket.getWatchGroup().getGroupNumber()));
            case SELECT:
                return DefaultGroupBucket.createSelectGroupBucket(treatment, (short) bucket.getWeight());
            case ALL:
                return DefaultGroupBucket.createAllGroupBucket(treatment);
            default:
                return DefaultGroupBucket.createIndirectGroupBucket(treatment);
        }
    }
}
