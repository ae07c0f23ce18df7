package org.snr.onos.topology;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.onlab.util.ItemNotFoundException;
import org.onosproject.net.AnnotationKeys;
import org.onosproject.net.Device;
import org.onosproject.net.behaviour.Pipeliner;
import org.onosproject.net.driver.Driver;
import org.onosproject.net.driver.DriverService;

/** Tells by their drivers, for one view, which switches cannot take the app's rules. Those all go into table 0. */
final class Pipelines {
    /** Those of ONOS's pipeliners that put any rule into table 0. */
    private static final Set<String> SINGLE_TABLE =
            Set.of("DefaultSingleTablePipeline", "AristaPipeliner", "CiscoN9kPipeliner");

    private final DriverService drivers;
    private final Map<List<String>, Optional<String>> byModel = new HashMap<>();

    Pipelines(DriverService drivers) {
        this.drivers = drivers;
    }

    /** What is wrong with the switch, as the end of a sentence. A driver that ONOS has not loaded is no objection. */
    Optional<String> objection(Device device) {
        // ONOS's own look-up by device would ask the store.
        String named = device.annotations().value(AnnotationKeys.DRIVER);
        return byModel.computeIfAbsent(
                Arrays.asList(named, device.manufacturer(), device.hwVersion(), device.swVersion()), model -> {
                    try {
                        return Optional.ofNullable(
                                        named == null
                                                ? drivers.getDriver(model.get(1), model.get(2), model.get(3))
                                                : drivers.getDriver(named))
                                .filter(driver -> !pipeliner(driver)
                                        .map(SINGLE_TABLE::contains)
                                        .orElse(true))
                                .map(driver -> "has the driver " + driver.name()
                                        + ", whose table 0 does not take general rules");
                    } catch (ItemNotFoundException e) {
                        return Optional.empty();
                    }
                });
    }

    private static Optional<String> pipeliner(Driver driver) {
        return Optional.ofNullable(driver.implementation(Pipeliner.class))
                .map(Class::getSimpleName)
                .or(() -> driver.parents().stream()
                        .flatMap(parent -> pipeliner(parent).stream())
                        .findFirst());
    }
}
