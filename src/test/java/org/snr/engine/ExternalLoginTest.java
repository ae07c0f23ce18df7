package org.snr.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snr.engine.driver.Driver;
import org.snr.engine.driver.Master;
import org.snr.engine.host.Hosts;
import org.snr.engine.spec.Cluster;
import org.snr.http.KeyRing;
import org.snr.json.JsonValues;

/** A running cluster that asks for a client certificate and a login. */
class ExternalLoginTest {
    @Test
    void bothComeFromFiles(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("keys.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-dname",
                        "CN=jm",
                        "-keyalg",
                        "EC",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        "s3cr3t-1",
                        "-keystore",
                        store.toString())
                .start();
        assertThat(keytool.waitFor()).isZero();
        byte[] keys = Files.readAllBytes(store);
        HttpsServer master = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        master.setHttpsConfigurator(new HttpsConfigurator(new KeyRing(keys, keys, "s3cr3t-1").context()) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters asking = getSSLContext().getDefaultSSLParameters();
                asking.setNeedClientAuth(true);
                parameters.setSSLParameters(asking);
            }
        });
        master.createContext("/", exchange -> {
            byte[] body = "{\"taskmanagers\": [{\"path\": \"pekko://flink@10.0.0.1:6122/user\"}]}"
                    .getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(
                    "Basic bWU6cGFzcw==".equals(exchange.getRequestHeaders().getFirst("Authorization")) ? 200 : 401,
                    body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        master.start();
        try {
            ObjectNode config = JsonValues.object()
                    .put("kind", "flink")
                    .put("url", "https://127.0.0.1:" + master.getAddress().getPort());
            ObjectNode files = config.putObject("security")
                    .put("keyStore", store.toString())
                    .put("trustStore", store.toString())
                    .put(
                            "passwordFile",
                            Files.writeString(folder.resolve("password"), "s3cr3t-1\r\n")
                                    .toString())
                    .put(
                            "loginFile",
                            Files.writeString(folder.resolve("login"), "me:pass\n")
                                    .toString());
            assertThat(workers(config)).map(worker -> worker.host).containsExactly("10.0.0.1");

            files.remove("loginFile");
            assertThatThrownBy(() -> workers(config)).hasMessage("HTTP status 401");
            Files.writeString(folder.resolve("password"), "s3cr3t-2");
            assertThatThrownBy(() -> workers(config))
                    .hasMessageContaining("cannot be opened")
                    .hasMessageNotContaining("s3cr3t");
        } finally {
            master.stop(0);
        }
    }

    private static List<Master.Worker> workers(ObjectNode config) throws Exception {
        Cluster cluster = Cluster.parse("prod", config);
        try (Hosts hosts = new Hosts()) {
            return Driver.of(cluster).master(cluster, null, hosts).workers();
        }
    }
}
