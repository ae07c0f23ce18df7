package org.snr.onos.control;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.onlab.packet.IpAddress;
import org.onosproject.cluster.ClusterServiceAdapter;
import org.onosproject.cluster.ControllerNode;
import org.onosproject.cluster.DefaultControllerNode;
import org.onosproject.cluster.Leadership;
import org.onosproject.cluster.LeadershipEvent;
import org.onosproject.cluster.LeadershipEventListener;
import org.onosproject.cluster.LeadershipServiceAdapter;
import org.onosproject.cluster.NodeId;
import org.onosproject.store.cluster.messaging.ClusterCommunicationServiceAdapter;
import org.onosproject.store.cluster.messaging.MessageSubject;
import org.onosproject.store.service.AsyncConsistentMap;
import org.onosproject.store.service.ConsistentMap;
import org.onosproject.store.service.ConsistentMapBuilder;
import org.onosproject.store.service.MapEventListener;
import org.onosproject.store.service.TestConsistentMap;
import org.onosproject.store.service.TestStorageService;

/** What the nodes of an ONOS cluster share: named maps, messages and one election, in which the oldest candidate leads. */
final class Peers extends TestStorageService {
    private final Map<String, ConsistentMap<?, ?>> maps = new ConcurrentHashMap<>();
    private final Map<List<Object>, Function<byte[], CompletableFuture<byte[]>>> handlers = new ConcurrentHashMap<>();
    private final List<NodeId> candidates = new CopyOnWriteArrayList<>();
    private final List<LeadershipEventListener> voters = new CopyOnWriteArrayList<>();

    /** Runs before every write of a placement, and may throw. */
    private volatile Runnable beforeWrite = () -> {};

    /** The same once the write has been made, as when its answer is lost. */
    private volatile Runnable afterWrite = () -> {};

    /** Has something happen at the next write, before or after it is made. If that throws, the write fails. */
    void atNextWrite(boolean made, Runnable failure) {
        Runnable once = () -> {
            beforeWrite = () -> {};
            afterWrite = () -> {};
            failure.run();
        };
        if (made) {
            afterWrite = once;
        } else {
            beforeWrite = once;
        }
    }

    @Override
    public <K, V> ConsistentMapBuilder<K, V> consistentMapBuilder() {
        return new ConsistentMapBuilder<>() {
            @Override
            @SuppressWarnings("unchecked")
            public ConsistentMap<K, V> build() {
                return (ConsistentMap<K, V>) maps.computeIfAbsent(
                        name(),
                        name -> shared(new TestConsistentMap.Builder<K, V>()
                                .withName(name)
                                .withSerializer(serializer())
                                .build()));
            }

            @Override
            public AsyncConsistentMap<K, V> buildAsyncMap() {
                throw new UnsupportedOperationException();
            }
        };
    }

    /** ONOS's test map is not for several threads, and ignores a listener that comes with an executor. */
    @SuppressWarnings("unchecked")
    private <K, V> ConsistentMap<K, V> shared(ConsistentMap<K, V> map) {
        Map<Object, MapEventListener<K, V>> wrapped = new ConcurrentHashMap<>();
        return (ConsistentMap<K, V>) Proxy.newProxyInstance(
                Peers.class.getClassLoader(), new Class<?>[] {ConsistentMap.class}, (self, method, args) -> {
                    if (method.getName().equals("get")) {
                        return map.get((K) args[0]);
                    }
                    synchronized (map) {
                        if (method.getName().equals("addListener") && args.length == 2) {
                            MapEventListener<K, V> listener = (MapEventListener<K, V>) args[0];
                            wrapped.put(listener, event -> ((Executor) args[1]).execute(() -> listener.event(event)));
                            map.addListener(wrapped.get(listener));
                            return null;
                        }
                        if (method.getName().equals("removeListener") && wrapped.containsKey(args[0])) {
                            map.removeListener(wrapped.remove(args[0]));
                            return null;
                        }
                        boolean writes = self == maps.get("snr-placements")
                                && method.getName().matches("putIfAbsent|replace|remove");
                        if (writes) {
                            beforeWrite.run();
                        }
                        Object result = method.invoke(map, args);
                        if (writes) {
                            afterWrite.run();
                        }
                        return result;
                    }
                });
    }

    @SuppressWarnings("unchecked")
    ConsistentMap<String, byte[]> map(String name) {
        return (ConsistentMap<String, byte[]>) maps.get(name);
    }

    /** Gives a node its identity, its vote and its line to the others. */
    void join(Wiring node, NodeId self) {
        node.add(new ClusterServiceAdapter() {
            @Override
            public ControllerNode getLocalNode() {
                return new DefaultControllerNode(self, IpAddress.valueOf("127.0.0.1"));
            }
        });
        node.add(new Election(self));
        node.add(new Messages(self));
    }

    private final class Election extends LeadershipServiceAdapter {
        private final NodeId self;

        Election(NodeId self) {
            this.self = self;
        }

        @Override
        public Leadership getLeadership(String topic) {
            List<NodeId> now = List.copyOf(candidates);
            return new Leadership(
                    topic, now.isEmpty() ? null : new org.onosproject.cluster.Leader(now.get(0), 0, 0), now);
        }

        @Override
        public NodeId getLeader(String topic) {
            return getLeadership(topic).leaderNodeId();
        }

        @Override
        public Leadership runForLeadership(String topic) {
            candidates.add(self);
            return announce(topic);
        }

        @Override
        public void withdraw(String topic) {
            candidates.remove(self);
            announce(topic);
        }

        private Leadership announce(String topic) {
            Leadership now = getLeadership(topic);
            voters.forEach(voter -> voter.event(new LeadershipEvent(LeadershipEvent.Type.LEADER_CHANGED, now)));
            return now;
        }

        @Override
        public void addListener(LeadershipEventListener listener) {
            voters.add(listener);
        }

        @Override
        public void removeListener(LeadershipEventListener listener) {
            voters.remove(listener);
        }
    }

    private final class Messages extends ClusterCommunicationServiceAdapter {
        private final NodeId self;

        Messages(NodeId self) {
            this.self = self;
        }

        @Override
        public <M, R> void addSubscriber(
                MessageSubject subject,
                Function<byte[], M> decoder,
                Function<M, CompletableFuture<R>> handler,
                Function<R, byte[]> encoder) {
            handlers.put(
                    List.of(self, subject),
                    bytes -> handler.apply(decoder.apply(bytes)).thenApply(encoder));
        }

        @Override
        public <M, R> CompletableFuture<R> sendAndReceive(
                M message,
                MessageSubject subject,
                Function<M, byte[]> encoder,
                Function<byte[], R> decoder,
                NodeId to,
                Duration timeout) {
            return handlers.get(List.of(to, subject))
                    .apply(encoder.apply(message))
                    .thenApply(decoder);
        }
    }
}
