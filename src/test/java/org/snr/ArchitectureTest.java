package org.snr;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter().importPath("target/classes");

    @Test
    void packagesUseOnlyThoseBelowThem() {
        List<String> base = List.of("network", "json", "http", "option");
        List<String> planner = with(base, "placement", "spanedge");
        Map<String, List<String>> uses = Map.ofEntries(
                Map.entry("network", List.of()),
                Map.entry("input", List.of("network")),
                Map.entry("json", List.of("network", "input")),
                Map.entry("http", List.of("network", "json")),
                Map.entry("option", List.of("network", "json")),
                Map.entry("placement", base),
                Map.entry("spanedge", with(base, "placement")),
                Map.entry("api", planner),
                Map.entry("topology", with(base, "input")),
                Map.entry("view", with(planner, "api", "topology")),
                Map.entry("engine", planner),
                Map.entry("onos", with(planner, "api", "topology", "view", "engine")),
                Map.entry("cli", with(planner, "api", "topology", "view", "engine")),
                Map.entry("storm", with(planner, "api", "topology")));
        LayeredArchitecture layers =
                layeredArchitecture().consideringOnlyDependenciesInLayers().withOptionalLayers(true);
        for (String layer : uses.keySet()) {
            layers = layers.layer(layer).definedBy("org.snr." + layer + "..");
        }
        for (String layer : uses.keySet()) {
            layers = uses.get(layer).isEmpty()
                    ? layers.whereLayer(layer).mayNotAccessAnyLayer()
                    : layers.whereLayer(layer)
                            .mayOnlyAccessLayers(uses.get(layer).toArray(String[]::new));
        }
        layers.ensureAllClassesAreContainedInArchitecture().check(PRODUCT);
    }

    private static List<String> with(List<String> layers, String... more) {
        return Stream.concat(layers.stream(), Stream.of(more)).collect(Collectors.toList());
    }

    @Test
    void onlyTheControllerApplicationUsesWhatOnosProvides() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.snr.onos..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.onosproject..",
                        "org.onlab..",
                        "org.osgi..",
                        "org.apache.karaf..",
                        "org.apache.commons.lang3..",
                        "com.google..",
                        "com.esotericsoftware..")
                .check(PRODUCT);
    }

    @Test
    void onlyThePlugInUsesStorm() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.snr.storm..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.storm..")
                .check(PRODUCT);
    }
}
