package org.snr.lab;

/** A subnet for each site and no router: the app answers for the gateways. */
class SubnetsIT extends SteeringScenario {
    @Override
    Lab startLab() {
        return Lab.start("subnets", SIX, "--subnets");
    }
}
