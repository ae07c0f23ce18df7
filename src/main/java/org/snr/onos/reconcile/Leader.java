package org.snr.onos.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.snr.onos.RefusedException.Reason.UNAVAILABLE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.onosproject.cluster.LeadershipEvent;
import org.onosproject.cluster.LeadershipEventListener;
import org.onosproject.cluster.LeadershipService;
import org.onosproject.cluster.NodeId;
import org.onosproject.net.DeviceId;
import org.onosproject.store.cluster.messaging.ClusterCommunicationService;
import org.onosproject.store.cluster.messaging.MessageSubject;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.json.Json;
import org.snr.onos.NamedPlacement;
import org.snr.onos.RefusedException;
import org.snr.onos.Removal;
import org.snr.onos.store.PlacementStore;
import org.snr.onos.store.StoredForm;

/** Stands for election, runs the {@link Reconciler} while this node leads, and takes requests to whichever does. */
public final class Leader implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Leader.class);
    private static final String TOPIC = "snr-reconciler";
    private static final MessageSubject REQUESTS = new MessageSubject("snr-requests");
    private static final Duration ANSWER_TIME = Duration.ofMinutes(3);
    private static final long IDLE_MS = 1_000;

    private final ReconcilerThread loop;
    private final PlacementStore store;
    private final LeadershipService elections;
    private final ClusterCommunicationService cluster;
    private final NodeId self;
    private final LeadershipEventListener listener = this::elected;
    private Supplier<Reconciler> reconcilers;
    private volatile NodeId leader;
    private volatile Reconciler reconciler;

    public Leader(
            LeadershipService elections,
            ClusterCommunicationService cluster,
            NodeId self,
            ReconcilerThread loop,
            PlacementStore store) {
        this.elections = elections;
        this.cluster = cluster;
        this.self = self;
        this.loop = loop;
        this.store = store;
    }

    /** @param fresh makes a reconciler that starts from what is stored */
    public void start(Supplier<Reconciler> fresh) {
        reconcilers = fresh;
        cluster.addSubscriber(REQUESTS, Json::parse, this::received, Leader::bytes);
        elections.addListener(listener);
        elections.runForLeadership(TOPIC);
        leader = elections.getLeader(TOPIC);
        loop.start(this::pass);
    }

    private void elected(LeadershipEvent event) {
        if (event.subject().topic().equals(TOPIC)) {
            // Cut off from the store, this node cannot know whether it still leads.
            leader = event.type() == LeadershipEvent.Type.SERVICE_DISRUPTED
                    ? null
                    : event.subject().leaderNodeId();
            loop.wake();
        }
    }

    private long pass() {
        try {
            if (!self.equals(leader)) {
                stepDown();
                return IDLE_MS;
            }
            return acting().pass();
        } catch (RuntimeException | Error e) {
            stepDown();
            throw e;
        }
    }

    private Reconciler acting() {
        if (reconciler == null) {
            LOG.info("This node now steers the placements");
            reconciler = reconcilers.get();
        }
        return reconciler;
    }

    private void stepDown() {
        if (reconciler != null) {
            Reconciler last = reconciler;
            reconciler = null;
            last.close();
        }
    }

    public void switchConnected(DeviceId device) {
        loop.execute(() -> {
            if (reconciler != null) {
                reconciler.steering.switchConnected(device);
            }
        });
    }

    public void rulesChanged(DeviceId device) {
        Reconciler acting = reconciler;
        if (acting != null) {
            acting.steering.rulesChanged(device);
            loop.wake();
        }
    }

    /**
     * Returns once the placement is confirmed and stored.
     *
     * @param replaces the revision that it was planned to follow; empty for a new placement
     */
    public void admit(NamedPlacement proposed, String replaces) {
        ask(
                () -> admitHere(proposed, replaces),
                () -> Json.object().put("revision", replaces).set("admit", StoredForm.write(proposed)));
    }

    /**
     * Returns once the wish is stored.
     *
     * @param revision the one to remove; empty for any
     */
    public void remove(String name, Removal how, String revision) {
        ask(
                () -> removeHere(name, how, revision),
                () -> Json.object().put("remove", name).put("how", how.name()).put("revision", revision));
    }

    private CompletableFuture<Void> admitHere(NamedPlacement proposed, String replaces) {
        return here((acting, answer) -> acting.admit(new PendingChange(proposed, replaces, answer)));
    }

    private CompletableFuture<Void> removeHere(String name, Removal how, String revision) {
        return here((acting, answer) -> {
            acting.remove(name, how, revision);
            answer.complete(null);
        });
    }

    private CompletableFuture<Void> here(BiConsumer<Reconciler, CompletableFuture<Void>> request) {
        CompletableFuture<Void> answer = new CompletableFuture<>();
        loop.execute(() -> {
            try {
                if (!self.equals(leader)) {
                    throw noLeader();
                }
                request.accept(acting(), answer);
            } catch (RuntimeException | Error e) {
                answer.completeExceptionally(e);
            }
        });
        return answer;
    }

    private CompletableFuture<JsonNode> received(JsonNode request) {
        String revision = request.get("revision").asText();
        CompletableFuture<Void> answer = request.has("admit")
                ? admitHere(StoredForm.read(request.get("admit")), revision)
                : removeHere(
                        request.get("remove").asText(),
                        Removal.valueOf(request.get("how").asText()),
                        revision);
        return answer.handle((done, error) -> {
            ObjectNode reply = Json.object();
            if (error != null) {
                RefusedException refusal = refusal(error);
                reply.put("refused", refusal.reason().name()).put("message", refusal.getMessage());
            }
            return reply;
        });
    }

    private void ask(Supplier<CompletableFuture<Void>> locally, Supplier<JsonNode> message) {
        NodeId node = leader;
        if (node == null) {
            throw noLeader();
        }
        if (self.equals(node)) {
            await(locally.get());
            return;
        }
        JsonNode reply = await(cluster.<JsonNode, JsonNode>sendAndReceive(
                message.get(), REQUESTS, Leader::bytes, Json::parse, node, ANSWER_TIME));
        store.refresh();
        if (reply.has("refused")) {
            throw new RefusedException(
                    RefusedException.Reason.valueOf(reply.get("refused").asText()),
                    reply.get("message").asText());
        }
    }

    private static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.get(ANSWER_TIME.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("stopped waiting; snr-list tells whether the request was carried out");
        } catch (ExecutionException e) {
            throw refusal(e.getCause());
        } catch (TimeoutException e) {
            throw refusal(e);
        }
    }

    private static RefusedException refusal(Throwable error) {
        return error instanceof RefusedException
                ? (RefusedException) error
                : new RefusedException(
                        UNAVAILABLE,
                        "the leading controller node gave no answer (" + error
                                + "); snr-list tells whether the request was carried out");
    }

    private static RefusedException noLeader() {
        return new RefusedException(UNAVAILABLE, "no controller node leads at the moment; ask again");
    }

    private static byte[] bytes(JsonNode json) {
        return json.toString().getBytes(UTF_8);
    }

    @Override
    public void close() {
        cluster.removeSubscriber(REQUESTS);
        elections.removeListener(listener);
        leader = null;
        loop.close();
        stepDown();
        elections.withdraw(TOPIC);
    }
}
