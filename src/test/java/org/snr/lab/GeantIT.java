package org.snr.lab;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Eight workers on a real map: the Topology Zoo's 40 nodes of GEANT in 2012, some without coordinates or speeds. */
class GeantIT extends SteeringScenario {
    private static final Path GEANT = Path.of("../shared/data/topology-zoo/graphml/Geant2012.graphml");

    @Override
    Lab startLab() {
        assumeTrue(Files.exists(GEANT), "this test needs " + GEANT);
        return Lab.start("geant", GEANT);
    }

    @Override
    String request() {
        return "--workers 8";
    }
}
