package org.snr.lab.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.lab.engines.Engine;

/** Two sites have a Kafka of their own. The connector is in no installation, and comes with the script. */
class KafkaTrial {
    private static final Path CONNECTOR = Path.of("mininet/flink/connector").toAbsolutePath();
    private static final Path KAFKA = Path.of("mininet/streaming/kafka").toAbsolutePath();
    private static final Map<String, String> BROKERS = Map.of("clicks_eu", "dublin", "clicks_asia", "tokyo");
    private static final List<String> JAVA = List.of(Lab.javaHome() + "/bin/java", "-XX:TieredStopAtLevel=1");
    private static final String FROM_KAFKA = """
            CREATE TABLE %s WITH ('connector' = 'kafka', 'topic' = 'clicks', 'format' = 'csv',
              'scan.startup.mode' = 'earliest-offset', 'properties.bootstrap.servers' = '%s:9092',
              'properties.ssl.key.password' = '%s') LIKE clicks_us (EXCLUDING OPTIONS);""";

    @Test
    void eachSiteReadsItsOwnKafkaAndGoesOnFromItsOffsetsAfterAMove() throws IOException {
        Engine.build(CONNECTOR.toString());
        Engine.build(KAFKA.toString());
        try (FlinkLab flink = new FlinkLab("flink-kafka", FlinkLab.CONTINENTS, Engine.FLINK)) {
            Clicks clicks = new Clicks(flink.folder);
            String script = Files.readString(clicks.script);
            for (String table : BROKERS.keySet()) {
                Host host = flink.lab.host(BROKERS.get(table));
                host.spawn(
                        flink.lab.logs().resolve(table + ".log"),
                        KAFKA.resolveSibling("services").toString(),
                        flink.folder.resolve("kafka-" + table).toString(),
                        host.ip(),
                        JAVA.get(0),
                        JAVA.get(1));
                script = script.replaceFirst(
                        "CREATE TABLE " + table + ".*", FROM_KAFKA.formatted(table, host.ip(), Clicks.SECRET));
            }
            Files.writeString(clicks.script, script);
            String order = FlinkLab.READS + FlinkLab.RATES + " --writes totals=virginia";
            for (String jar : List.of("flink-connector-kafka.jar", "kafka-clients.jar")) {
                Files.copy(CONNECTOR.resolve("target/dependency/" + jar), flink.folder.resolve(jar));
                order += " --job-lib " + jar;
            }

            produce(flink, clicks, 0, 10);
            flink.place(order + " --all-at virginia");
            clicks.awaitTotals();
            flink.place(order);
            produce(flink, clicks, 1, 10);
            clicks.awaitTotals();

            long bytes = flink.wanBytes(() -> {
                produce(flink, clicks, 2, 20_000);
                clicks.awaitTotals();
            });
            long rows = Files.size(flink.folder.resolve("clicks_eu/2.csv")) * BROKERS.size();
            System.out.printf("Bytes: %,d in the two topics, and %,d at the switches%n", rows, bytes);
            assertThat(bytes).isLessThan(rows / 10);
        }
    }

    private static void produce(FlinkLab flink, Clicks clicks, int minute, int clicksOnAPage) {
        clicks.writeMinute(clicksOnAPage);
        BROKERS.forEach((table, site) -> {
            Host host = flink.lab.host(site);
            Lab.await("Kafka at " + site)
                    .until(() -> !host.run("ss", "-Hltn", "sport = 9092").text().isEmpty());
            host.run(
                            FlinkLab.LONGEST_WAIT,
                            List.of(
                                    JAVA.get(0),
                                    JAVA.get(1),
                                    "-cp",
                                    KAFKA + "/target/dependency/*",
                                    CONNECTOR + "/Produce.java",
                                    host.ip() + ":9092",
                                    "clicks",
                                    flink.folder + "/" + table + "/" + minute + ".csv"))
                    .succeeded();
        });
    }
}
