package org.snr.storm.topology;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.CheckpointSpout;

/**
 * The local and global groups of a topology, as both the submitter and Nimbus read them.
 *
 * <p>Local groups that feed each other must share a site, so they count as one, named like {@code L1+L2}. Components
 * that name no group make up the global group {@value #UNNAMED}.
 */
public final class TaskGroups {
    /** The component whose worker holds the local executors that no site needs now. */
    public static final String STANDBY = "$standby";

    private static final String UNNAMED = "global";

    private final Map<String, String> local = new TreeMap<>();
    private final Map<String, String> global = new TreeMap<>();

    /** @throws IllegalArgumentException if the keys contradict each other */
    public TaskGroups(StormTopology topology) {
        Map<String, Object> components = StormCommon.allComponents(topology);
        components.keySet().removeAll(Set.of(STANDBY, CheckpointSpout.CHECKPOINT_COMPONENT_ID));
        components.forEach((id, component) -> add(id, StormCommon.componentConf(component)));
        for (String group : local.values()) {
            if (global.containsValue(group)) {
                throw new IllegalArgumentException(group + " names both a local and a global group; rename one");
            }
        }
        Map<String, Set<String>> joined = new HashMap<>();
        local.values().forEach(group -> joined.put(group, new TreeSet<>(Set.of(group))));
        local.forEach((id, group) -> {
            for (GlobalStreamId input : StormCommon.getComponentCommon(components.get(id))
                    .get_inputs()
                    .keySet()) {
                Set<String> all = joined.get(group);
                all.addAll(joined.getOrDefault(local.get(input.get_componentId()), Set.of()));
                all.forEach(member -> joined.put(member, all));
            }
        });
        local.replaceAll((id, group) -> String.join("+", joined.get(group)));
    }

    /** Whether any component names a group. */
    public static boolean areDeclaredBy(StormTopology topology) {
        return StormCommon.allComponents(topology).values().stream()
                .map(StormCommon::componentConf)
                .anyMatch(conf -> conf.containsKey(SpanEdge.LOCAL_TASK) || conf.containsKey(SpanEdge.GLOBAL_TASK));
    }

    private void add(String id, Map<String, Object> conf) {
        if (!conf.containsKey(SpanEdge.LOCAL_TASK)) {
            global.put(id, name(id, SpanEdge.GLOBAL_TASK, conf.getOrDefault(SpanEdge.GLOBAL_TASK, UNNAMED)));
        } else if (conf.containsKey(SpanEdge.GLOBAL_TASK)) {
            throw new IllegalArgumentException(id + " is both a local-task and a global-task; keep one");
        } else {
            local.put(id, name(id, SpanEdge.LOCAL_TASK, conf.get(SpanEdge.LOCAL_TASK)));
        }
    }

    private static String name(String id, String key, Object value) {
        if (!(value instanceof String) || ((String) value).isBlank()) {
            throw new IllegalArgumentException(id + ": " + key + " takes the name of a group, not '" + value + "'");
        }
        return (String) value;
    }

    /** The group of each local component. */
    public Map<String, String> local() {
        return Collections.unmodifiableMap(local);
    }

    /** The group of each global component. */
    public Map<String, String> global() {
        return Collections.unmodifiableMap(global);
    }
}
