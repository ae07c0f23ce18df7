package org.snr.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;
import org.snr.engine.workflow.DeploymentPlanner;
import org.snr.network.BadInputException;

class ConfigurationTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "[] | must be an object",
                "{} | kind is missing",
                "{'kind': 'heron'} | kind must be webhook, flink, spark or storm",
                "{'kind': 'webhook'} | url is missing",
                "{'kind': 'webhook', 'url': 'file:///tmp/x'} | url must be like http://",
                "{'kind': 'webhook', 'url': 'http://me:s3cr3t@hook/'} | name that in tokenFile",
                "{'kind': 'webhook', 'url': 'http://hook/?key=s3cr3t'} | name that in tokenFile",
                "{'kind': 'webhook', 'url': 'http://hook/ s3cr3t'} | url must be like",
                "{'kind': 'webhook', 'url': 'http://hook', 'token': 's3cr3t'} | token is unknown here",
                "{'kind': 'flink'} | home is missing",
                "{'kind': 'flink', 'home': 'opt'} | home must be an absolute path",
                "{'kind': 'flink', 'home': '/f', 'ssh': {'password': 's3cr3t'}} | ssh.password is unknown",
                "{'kind': 'flink', 'home': '/f', 'ssh': {'identityFile': '-----BEGIN s3cr3t'}} | absolute path",
                "{'kind': 'flink', 'home': '/f', 'ssh': {'port': 2.5}} | ssh.port must be a whole number",
                "{'kind': 'flink', 'home': '/f', 'sites': {'a': {'host': '-oX'}}} | sites.a.host must be a host",
                "{'kind': 'flink', 'home': '/f', 'sites': {'a': {'address': '10.0.0.256'}}} | an IPv4 address",
                "{'kind': 'flink', 'home': '/f', 'sites': ['a']} | sites must be an object",
                "{'kind': 'flink', 'home': '/f', 'ports': {'zookeeper': 1}} | ports.zookeeper is unknown",
                "{'kind': 'flink', 'home': '/f', 'settings': {'s3.secret-key': 's3cr3t'}} | holds a secret",
                "{'kind': 'flink', 'home': '/f', 'settings': {'a': []}} | settings.a must be text",
                "{'kind': 'flink', 'home': '/f', 'stateDir': 's3://me:s3cr3t@b/'} | holds a secret",
                "{'kind': 'flink', 'url': 'http://jm:8081', 'ssh': {}} | ssh is unknown here",
                "{'kind': 'flink', 'home': '/f', 'security': false} | security must be \"off\", or an object",
                "{'kind': 'flink', 'home': '/f', 'security': {'keyStore': '/k'}} | security.trustStore is missing",
                "{'kind': 'flink', 'home': '/f', 'security': {'password': 's3cr3t'}} | security.password is unknown",
                "{'kind': 'flink', 'url': 'http://jm', 'security': {'loginFile': 'me:s3cr3t'}} | an absolute path",
                "{'kind': 'flink', 'home': '/f', 'sites': {'a': {'bindAddress': 'eth0'}}} | an IPv4 address",
                "{'kind': 'flink', 'home': '/f', 'webhook': {'url': 'http://h/?key=s3cr3t'}} | name that in tokenFile",
                "{'kind': 'storm', 'home': '/s'} | plugin is missing",
                "{'kind': 'storm', 'url': 'http://ui:8080'} | url must be like thrift://",
                "{'kind': 'spark', 'url': 'http://m:8080'} | on SNR's own machine"
            })
    void aBadClusterIsRefusedWithoutRepeatingASecret(String json, String cause) {
        assertThatThrownBy(() -> Fixtures.cluster(json))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("s3cr3t");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "jar | x | unknown option --jar",
                "job-arg | x | --job-arg needs --job",
                "set | s3cr3t | --set takes KEY=VALUE",
                "set | a b=1 | is no setting's name",
                "set | ssl.keystore.password=s3cr3t | holds a secret",
                "set | rest.port=1 | follows from the placement",
                "set | env.java.opts.all=$(id) | pass it to a shell",
                "job | ../pom.xml | is outside",
                "job | absent.jar | there is no readable file"
            })
    void aBadJobIsRefusedBeforeAnythingStarts(String key, String value, String cause) {
        Cluster cluster = Fixtures.cluster(
                "{'kind': 'flink', 'home': '/f', 'jobs': '%s/examples'}", System.getProperty("user.dir"));
        assertThatThrownBy(() -> DeploymentPlanner.check(cluster, Job.parse(Map.of(key, List.of(value))), null))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("s3cr3t");
    }

    @ParameterizedTest
    @CsvSource({
        "--db-password, true",
        "jdbc:x://db?password=s3cr3t, true",
        "amqp://me:s3cr3t@q, true",
        "--token-file=/t, false",
        "token, false"
    })
    void aSecretIsNoArgument(String argument, boolean refused) {
        Throwable refusal =
                catchThrowable(() -> Job.parse(Map.of(Job.JOB, List.of("a.jar"), Job.JOB_ARG, List.of(argument))));
        assertThat(refusal != null).isEqualTo(refused);
        assertThat(refusal instanceof BadInputException).isEqualTo(refused);
        assertThat(String.valueOf(refusal)).doesNotContain("s3cr3t");
    }

    @Test
    void aJobSurvivesItsOptions() {
        Job job = Job.parse(
                Map.of(Job.JOB, List.of("a.jar"), Job.JOB_ARG, List.of("b", "", "b"), Job.SET, List.of("k=v=w")));
        assertThat(Job.parse(job.toOptions())).isEqualTo(job).isNotEqualTo(Job.NONE);
        assertThat(job.settings()).isEqualTo(Map.of("k", "v=w"));
    }

    private static Map<String, String> tuned(String kind, String release, double delayMs, double bandwidthMbps) {
        return tuned(kind, kind.equals("storm") ? ", 'plugin': '/p'" : "", release, delayMs, bandwidthMbps);
    }

    private static Map<String, String> tuned(
            String kind, String fields, String release, double delayMs, double bandwidthMbps) {
        Notice notice = Fixtures.notice(
                Notice.Event.PLACED,
                1,
                Fixtures.cluster("{'kind': '%s', 'home': '/e'" + fields + "}", kind),
                Job.NONE,
                Fixtures.placement(delayMs, bandwidthMbps, "a", "b", "c"),
                Map.of("a", "10.0.0.1", "b", "10.0.0.2", "c", "10.0.0.3"));
        DeploymentPlanner planner = new DeploymentPlanner(notice);
        planner.tune(release);
        return planner.deployment.settings();
    }

    @Test
    void withoutWanSettingsAJobStillFillsItsSlots() {
        assertThat(tuned("flink", ", 'wanSettings': false", "", 50, 160))
                .containsEntry("parallelism.default", "3")
                .doesNotContainKey("pekko.ask.timeout");
        assertThat(tuned("spark", ", 'wanSettings': false", "", 50, 160))
                .containsEntry("spark.sql.shuffle.partitions", "3")
                .doesNotContainKey("spark.network.timeout");
        assertThatThrownBy(() -> tuned("flink", ", 'wanSettings': 'no'", "", 50, 160))
                .hasMessageEndingWith("wanSettings must be true or false");
    }

    @Test
    void buffersHoldWhatARouteHasInFlightWithinFlinksNetworkMemory() {
        String buffers = "taskmanager.network.memory.buffers-per-channel";
        // 100 ms at 160 Mbit/s is 2 MB, or 61.04 buffers of 32 KiB, on top of Flink's two.
        assertThat(tuned("flink", "flink-dist-1.20.0.jar", 50, 160))
                .containsEntry(buffers, "64")
                .containsEntry("pipeline.auto-watermark-interval", "5 ms")
                .containsEntry("pekko.ask.timeout", "15000 ms")
                .containsEntry("parallelism.default", "3");
        assertThat(tuned("flink", "flink-dist-1.20.0.jar", 0.1, 100)).containsEntry(buffers, "3");
        assertThat(tuned("flink", "flink-dist-1.20.0.jar", 150, 100_000)).containsEntry(buffers, "85");
        assertThat(tuned("flink", "flink-dist-2.1.0.jar", 50, 100))
                .containsEntry("taskmanager.memory.segment-size", "128 kb")
                .doesNotContainKey(buffers);
    }

    @Test
    void sparkAndStormKeepTheirDefaultsOnANearbyRouteAndGrowOnALongOne() {
        assertThat(tuned("spark", "", 1, 100)).containsEntry("spark.reducer.maxSizeInFlight", "48m");
        assertThat(tuned("spark", "", 50, 1000))
                .containsEntry("spark.reducer.maxSizeInFlight", "60m")
                .containsEntry("spark.shuffle.io.numConnectionsPerPeer", "3");
        assertThat(tuned("storm", "", 1, 100)).containsEntry("storm.messaging.netty.buffer_size", "5242880");
        assertThat(tuned("storm", "", 50, 1000)).containsEntry("storm.messaging.netty.buffer_size", "25000000");
    }
}
