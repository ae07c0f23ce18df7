package org.snr;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter().importPath("target/classes");

    @Test
    void packagesUseOnlyThoseBelowThem() {
        Map<String, List<String>> uses = Map.of(
                "network", List.of(),
                "placement", List.of("network"),
                "spanedge", List.of("network", "placement"),
                "format", List.of("network", "placement", "spanedge"),
                "view", List.of("network", "placement", "spanedge", "format"),
                "engine", List.of("network", "placement", "spanedge"),
                "onos", List.of("network", "placement", "spanedge", "format", "view", "engine"),
                "cli", List.of("network", "placement", "spanedge", "format", "view", "engine"),
                "storm", List.of("network", "placement", "spanedge", "format"));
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
