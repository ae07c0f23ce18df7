package org.snr.onos.steering;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.group.Group;
import org.onosproject.net.group.GroupEvent;
import org.onosproject.net.group.GroupListener;
import org.onosproject.net.group.GroupService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings the switches to hold the wanted {@link FailoverGroup}s, and no other group of the app.
 *
 * <p>No barrier confirms a group, so one is used only once ONOS's poll has seen it. A switch that has no such groups thus
 * keeps its plain rules. ONOS tells of every group at every poll, which is the audit, and itself adds again a group that a
 * switch has lost. Its group store can block, so it is written off the reconciler's thread.
 */
public final class Groups implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Groups.class);

    private static final long RETRY_MS = 10_000;

    /** A route that changes soon needs many of the same groups again, and ONOS takes two polls to remove one and add it. */
    private static final long KEPT_MS = 30_000;

    private final GroupService service;
    private final ApplicationId app;
    private final Executor background;
    private final GroupListener listener;
    private final Queue<GroupEvent> events = new ConcurrentLinkedQueue<>();

    // By identity.
    private final Map<List<Object>, FailoverGroup> wanted = new HashMap<>();
    private final Map<List<Object>, Group> present = new HashMap<>();
    private final Map<List<Object>, Long> askedAtMs = new HashMap<>();
    private final Map<List<Object>, Long> unwantedSinceMs = new HashMap<>();

    private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);
    private boolean hasRead;
    private boolean changed;

    public Groups(GroupService service, ApplicationId app, Executor background, Runnable onEvent) {
        this.service = service;
        this.app = app;
        this.background = background;
        listener = event -> {
            if (app.equals(event.subject().appId())) {
                events.add(event);
                if (event.type() != GroupEvent.Type.GROUP_UPDATED) {
                    onEvent.run();
                }
            }
        };
    }

    /** The first call reads what is there, so that a new leader takes no working detour away. */
    void want(Collection<FailoverGroup> groups) {
        wanted.clear();
        groups.forEach(group -> wanted.put(group.identity(), group));
        askedAtMs.keySet().retainAll(wanted.keySet());
        if (!hasRead) {
            hasRead = true;
            service.addListener(listener);
            wanted.values().forEach(group -> note(service.getGroup(group.device, group.key())));
        }
    }

    static boolean isAdded(Group group) {
        return group != null && group.state() == Group.GroupState.ADDED;
    }

    private void note(Group group) {
        if (isAdded(group)) {
            changed |= present.put(FailoverGroup.identity(group), group) == null;
        }
    }

    boolean isReady(FailoverGroup group) {
        return present.containsKey(group.identity());
    }

    /** Uses none of the switch's groups until a poll has seen them again. */
    void distrust(DeviceId device) {
        changed |= present.values().removeIf(group -> group.deviceId().equals(device));
    }

    /** Takes in ONOS's events, and says whether {@link #isReady} may have changed since the last call. */
    boolean takeChanges() {
        for (GroupEvent event = events.poll(); event != null; event = events.poll()) {
            if (event.type() == GroupEvent.Type.GROUP_ADDED || event.type() == GroupEvent.Type.GROUP_UPDATED) {
                note(event.subject());
            } else if (event.type() == GroupEvent.Type.GROUP_REMOVED) {
                changed |= present.remove(FailoverGroup.identity(event.subject())) != null;
            }
        }
        boolean any = changed;
        changed = false;
        return any;
    }

    /**
     * Asks for the groups that are missing, and removes those that are not wanted.
     *
     * @param isLast whether no route is wanted any more
     */
    void advance(long nowMs, boolean isLast, Predicate<Group> isInUse) {
        wanted.forEach((identity, group) -> {
            if (!present.containsKey(identity)
                    && nowMs - askedAtMs.getOrDefault(identity, nowMs - RETRY_MS) >= RETRY_MS) {
                askedAtMs.put(identity, nowMs);
                write(() -> service.addGroup(group.description(app)));
            }
        });
        Set<List<Object>> unwanted = new HashSet<>(present.keySet());
        unwanted.removeAll(wanted.keySet());
        unwantedSinceMs.keySet().retainAll(unwanted);
        for (List<Object> identity : unwanted) {
            long sinceMs = unwantedSinceMs.computeIfAbsent(identity, key -> nowMs);
            Group group = present.get(identity);
            // A switch deletes the rules of a group with it.
            if ((isLast || nowMs - sinceMs >= KEPT_MS) && !isInUse.test(group)) {
                present.remove(identity);
                write(() -> service.removeGroup(group.deviceId(), group.appCookie(), app));
            }
        }
    }

    /** One after the other. Whatever fails is tried again, since the polls go on showing the difference. */
    private void write(Runnable change) {
        writing = writing.thenRunAsync(change, background).exceptionally(error -> {
            LOG.debug("A group could not be changed: {}", error.toString());
            return null;
        });
    }

    @Override
    public void close() {
        if (hasRead) {
            service.removeListener(listener);
        }
    }
}
