package org.snr.jobs;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;

/** Prints what the Nimbus at a thrift:// URL lists, through Storm's own client, as a second opinion for tests. */
public final class StormView {
    private StormView() {}

    public static void main(String[] arguments) throws Exception {
        URI url = URI.create(arguments[0]);
        Map<String, Object> config = Utils.readDefaultConfig();
        config.put("nimbus.seeds", List.of(url.getHost()));
        config.put("nimbus.thrift.port", url.getPort());
        try (NimbusClient nimbus = NimbusClient.Builder.withConf(config).build()) {
            ClusterSummary cluster = nimbus.getClient().getClusterInfo();
            cluster.get_supervisors().forEach(supervisor -> System.out.println("worker " + supervisor.get_host()));
            for (TopologySummary topology : cluster.get_topologies()) {
                System.out.println("job " + topology.get_id());
            }
        }
    }
}
