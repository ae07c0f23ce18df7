package org.snr.onos.config;

import java.util.Map;
import java.util.TreeMap;
import org.onosproject.core.ApplicationId;
import org.snr.engine.spec.Cluster;

/** {@code apps/org.snr/clusters}: the stream processors by name. */
public final class ClustersConfig extends ParsedConfig<ApplicationId, Map<String, Cluster>> {
    @Override
    Map<String, Cluster> parse() {
        Map<String, Cluster> clusters = new TreeMap<>();
        node.fields()
                .forEachRemaining(
                        entry -> clusters.put(entry.getKey(), Cluster.parse(entry.getKey(), entry.getValue())));
        return clusters;
    }
}
