package org.snr.onos.control;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.onosproject.core.GroupId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.group.DefaultGroup;
import org.onosproject.net.group.Group;
import org.onosproject.net.group.GroupDescription;
import org.onosproject.net.group.GroupOperation;
import org.onosproject.net.group.GroupOperations;
import org.onosproject.net.group.GroupProvider;
import org.onosproject.net.group.GroupProviderRegistry;
import org.onosproject.net.group.GroupProviderService;
import org.onosproject.net.provider.ProviderId;
import org.onosproject.store.trivial.SimpleGroupStore;

/** Group tables behind ONOS's provider interface. As on real switches, only a poll tells that a group is there. */
final class GroupTables implements GroupProvider, AutoCloseable {
    /** The switches that have groups. The others are never polled, as one of OpenFlow 1.0 is not. */
    final Set<DeviceId> capable = ConcurrentHashMap.newKeySet();

    volatile BiConsumer<DeviceId, GroupId> onDelete;

    private final GroupProviderService core;
    private final Map<DeviceId, Map<GroupId, Group>> tables = new ConcurrentHashMap<>();
    private final ScheduledThreadPoolExecutor channel =
            new ScheduledThreadPoolExecutor(1, new ThreadPoolExecutor.DiscardPolicy());

    GroupTables(GroupProviderRegistry registry, Fabric fabric) {
        core = registry.register(this);
        channel.scheduleWithFixedDelay(
                () -> capable.stream().filter(fabric::isConnected).forEach(this::poll), 0, 100, TimeUnit.MILLISECONDS);
    }

    private void poll(DeviceId device) {
        if (capable.contains(device)) {
            core.pushGroupMetrics(device, List.copyOf(table(device).values()));
        }
    }

    Map<GroupId, Group> table(DeviceId device) {
        return tables.computeIfAbsent(device, key -> new ConcurrentHashMap<>());
    }

    List<Group> all() {
        return tables.values().stream()
                .flatMap(table -> table.values().stream())
                .toList();
    }

    @Override
    public void performGroupOperation(DeviceId device, GroupOperations operations) {
        channel.execute(() -> operations.operations().forEach(operation -> {
            GroupId id = operation.groupId();
            if (operation.opType() == GroupOperation.Type.DELETE) {
                table(device).remove(id);
                onDelete.accept(device, id);
            } else {
                table(device).put(id, new DefaultGroup(id, device, operation.groupType(), operation.buckets()));
            }
            poll(device);
        }));
    }

    @Override
    public ProviderId id() {
        return Fabric.PROVIDER;
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }

    /** ONOS's test store fails a poll that meets an addition half done. */
    public static final class Store extends SimpleGroupStore {
        @Override
        public synchronized void storeGroupDescription(GroupDescription group) {
            super.storeGroupDescription(group);
        }

        @Override
        public synchronized void pushGroupMetrics(DeviceId device, Collection<Group> groups) {
            super.pushGroupMetrics(device, groups);
        }
    }
}
