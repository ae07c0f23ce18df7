package org.snr.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A subnet for each site with a real gateway, which the site reaches by reactive forwarding and which routes nothing. */
class GatewaysIT extends SteeringScenario {
    @Override
    Lab startLab() {
        Lab started = Lab.start("gateways", SIX, "--gateways");
        started.forwarding(true);
        return started;
    }

    /** The forwarder's own rules come and go. */
    @Override
    Set<String> rules() {
        Set<String> rules = super.rules();
        rules.removeIf(rule -> rule.contains("priority=10,"));
        return rules;
    }

    @Test
    void theGatewayAloneAnswersForItsAddress() {
        Host host = lab.host("a");
        Host gateway = lab.gateway("a");
        new Traffic(lab, place("etl", BEST_THREE + " --require a")).assertReachable();

        String replies = host.run("arping", "-b", "-c", "2", "-w", "30", "-I", host.name() + "-eth0", gateway.ip())
                .succeeded()
                .out();

        assertThat(replies.lines().filter(line -> line.contains("reply from")))
                .isNotEmpty()
                .allMatch(line -> line.contains(gateway.mac()));
        assertThat(host.reaches(gateway, Duration.ofSeconds(30))).isTrue();
    }
}
