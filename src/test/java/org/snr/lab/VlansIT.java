package org.snr.lab;

/** A VLAN for each site. A host takes no frame with another tag, so the last hop must rewrite it. */
class VlansIT extends SteeringScenario {
    @Override
    Lab startLab() {
        return Lab.start("vlans", SIX, "--vlans");
    }
}
