package org.snr.engine.storm;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.snr.engine.host.DaemonKeys;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;
import org.snr.http.KeyRing;
import org.snr.json.JsonValues;

/** The settings by which Storm's Thrift ports, its workers' ports and its ZooKeeper ask for the cluster's key. */
final class StormKeys {
    /** Every host has the same key. Netty 4.2 would check names even where Storm and ZooKeeper are told not to. */
    static final String ANY_HOST_NAME =
            "-Dorg.apache.storm.shade.io.netty.handler.ssl.defaultEndpointVerificationAlgorithm=NONE";

    private static final String TRANSPORT = "org.snr.storm.MutualTlsTransport";

    /** As a worker sees it from data/workers/ID. Workers get Nimbus's settings for their ports, and run on other hosts. */
    private static final String SUPERVISORS_FOLDER = "../../..";

    private StormKeys() {}

    /** A submitter's would travel with the topology, so it is given no paths. */
    static Map<String, Object> settings(Deployment deployment, Daemon daemon) {
        Map<String, Object> settings = new TreeMap<>();
        if (!deployment.isClosed()) {
            return settings;
        }
        for (String server : List.of("storm", "nimbus", "supervisor")) {
            settings.put(server + ".thrift.transport", TRANSPORT);
        }
        if (daemon.role == Role.CLIENT) {
            return settings;
        }
        settings.put("storm.messaging.netty.tls.enable", true);
        settings.put("storm.zookeeper.ssl.enable", true);
        settings.put("storm.zookeeper.ssl.hostnameVerification", false);
        useStores(settings, "storm.zookeeper.ssl.", daemon.folder());
        useStores(settings, "storm.messaging.netty.tls.", SUPERVISORS_FOLDER);
        useStores(settings, "storm.messaging.netty.tls.client.", SUPERVISORS_FOLDER);
        return settings;
    }

    private static void useStores(Map<String, Object> settings, String prefix, String folder) {
        settings.put(prefix + "keystore.path", JsonValues.tree(folder + "/" + DaemonKeys.OWN));
        settings.put(prefix + "truststore.path", JsonValues.tree(folder + "/" + DaemonKeys.TRUSTED));
        settings.put(prefix + "keystore.password", JsonValues.tree(KeyRing.PASSWORD));
        settings.put(prefix + "truststore.password", JsonValues.tree(KeyRing.PASSWORD));
    }

    /** The lines of zoo.cfg that open its one port. */
    static String zookeeperPort(Deployment deployment, Daemon zookeeper) {
        String port = deployment.isClosed() ? "secureClientPort" : "clientPort";
        String lines = port + "Address=" + deployment.host(zookeeper).bindAddress + "\n" + port + "="
                + zookeeper.port("zookeeper") + "\n";
        if (!deployment.isClosed()) {
            return lines;
        }
        return lines + "serverCnxnFactory=org.apache.storm.shade.org.apache.zookeeper.server.NettyServerCnxnFactory\n"
                + "ssl.clientAuth=need\nssl.hostnameVerification=false\n"
                + "ssl.keyStore.location=" + DaemonKeys.OWN + "\nssl.keyStore.password=" + KeyRing.PASSWORD + "\n"
                + "ssl.trustStore.location=" + DaemonKeys.TRUSTED + "\nssl.trustStore.password=" + KeyRing.PASSWORD
                + "\n";
    }
}
