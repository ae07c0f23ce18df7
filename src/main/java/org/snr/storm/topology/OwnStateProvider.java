package org.snr.storm.topology;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.state.InMemoryKeyValueStateProvider;
import org.apache.storm.state.State;
import org.apache.storm.state.StateFactory;
import org.apache.storm.state.StateProvider;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;

/**
 * The user's state backend, with keys that belong to one topology.
 *
 * <p>Storm keys state by component and task id, so two topologies on one Redis overwrite each other, and one more
 * acker shifts every id. Here the key is the topology's name, the component and the task's index in it.
 */
public final class OwnStateProvider implements StateProvider {
    private static final String BACKEND = "snr.state.provider";
    private static final String REDIS = "org.apache.storm.redis.state.RedisKeyValueStateProvider";

    /** Puts this provider in front of the configured ones, after checking that state could follow a task. */
    static void install(StormTopology topology, Map<String, Object> conf) {
        if (!StormCommon.hasAckers(conf)) {
            throw new IllegalArgumentException(
                    "state checkpoints are not safe without ackers; set " + Config.TOPOLOGY_ACKER_EXECUTORS + " to 1");
        }
        check(conf);
        for (Object component : StormCommon.allComponents(topology).values()) {
            Map<String, Object> own = StormCommon.componentConf(component);
            Map<String, Object> effective = new HashMap<>(conf);
            effective.putAll(own);
            check(effective);
            if (own.containsKey(Config.TOPOLOGY_STATE_PROVIDER)) {
                interpose(own);
                StormCommon.getComponentCommon(component).set_json_conf(JSONValue.toJSONString(own));
            }
        }
        interpose(conf);
    }

    private static Object backend(Map<String, Object> conf) {
        Object provider = conf.get(Config.TOPOLOGY_STATE_PROVIDER);
        return OwnStateProvider.class.getName().equals(provider) ? conf.get(BACKEND) : provider;
    }

    private static void check(Map<String, Object> conf) {
        Object backend = backend(conf);
        if (backend == null || backend.equals(InMemoryKeyValueStateProvider.class.getName())) {
            throw new IllegalArgumentException("state in memory would be lost when a task moves; set "
                    + Config.TOPOLOGY_STATE_PROVIDER + " to " + REDIS + " or another shared store");
        }
        if (backend.equals(REDIS)) {
            Map<String, Object> redis = Utils.parseJson((String) conf.get(Config.TOPOLOGY_STATE_PROVIDER_CONFIG));
            Object pool = redis.get("jedisPoolConfig");
            if (pool instanceof Map
                    ? !((Map<?, ?>) pool).containsKey("host")
                    : !redis.containsKey("jedisClusterConfig")) {
                throw new IllegalArgumentException("each site would keep state in a Redis of its own; give"
                        + " jedisPoolConfig a host in " + Config.TOPOLOGY_STATE_PROVIDER_CONFIG);
            }
        }
    }

    private static void interpose(Map<String, Object> conf) {
        conf.put(BACKEND, backend(conf));
        conf.put(Config.TOPOLOGY_STATE_PROVIDER, OwnStateProvider.class.getName());
    }

    @Override
    public State newState(String namespace, Map<String, Object> conf, TopologyContext context) {
        String byId = context.getThisComponentId() + "-" + context.getThisTaskId();
        String suffix = namespace.startsWith(byId) ? namespace.substring(byId.length()) : "/" + namespace;
        // Storm allows no slash in a topology's name.
        String own = conf.get(Config.TOPOLOGY_NAME) + "/" + context.getThisComponentId() + "/"
                + context.getThisTaskIndex() + suffix;
        Map<String, Object> original = new HashMap<>(conf);
        original.put(Config.TOPOLOGY_STATE_PROVIDER, conf.get(BACKEND));
        return StateFactory.getState(own, original, context);
    }
}
