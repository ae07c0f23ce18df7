package org.snr;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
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
        List<String> planner = with(base, "placement", "job", "spanedge");
        Map<String, List<String>> uses = Map.ofEntries(
                Map.entry("network", List.of()),
                Map.entry("input", List.of("network")),
                Map.entry("json", List.of("network", "input")),
                Map.entry("http", List.of("network", "json")),
                Map.entry("option", List.of("network", "json")),
                Map.entry("placement", base),
                Map.entry("job", with(base, "placement")),
                Map.entry("spanedge", with(base, "placement", "job")),
                Map.entry("api", with(planner, "input")),
                Map.entry("topology", with(base, "input")),
                Map.entry("view", with(planner, "api", "topology")),
                Map.entry("engine", with(planner, "api", "view")),
                Map.entry("flink", List.of()),
                Map.entry("onos", with(planner, "api", "topology", "view", "engine")),
                Map.entry("cli", with(planner, "api", "topology", "view", "engine")),
                Map.entry("storm", with(planner, "api", "topology")));
        holdArrows("org.snr", uses);
    }

    @Test
    void theControllersPartsUseOnlyThoseBelowThem() {
        holdArrows(
                "org.snr.onos",
                Map.ofEntries(
                        Map.entry("config", List.of()),
                        Map.entry("store", List.of()),
                        Map.entry("steering", List.of("config")),
                        Map.entry("measure", List.of("config", "steering")),
                        Map.entry("topology", List.of("config", "measure")),
                        Map.entry("capacity", List.of("steering", "measure", "topology")),
                        Map.entry("planning", List.of("config", "store", "topology", "capacity")),
                        Map.entry("repair", List.of("config", "store", "topology", "capacity", "planning")),
                        Map.entry(
                                "reconcile",
                                List.of("config", "store", "steering", "topology", "capacity", "planning", "repair")),
                        Map.entry(
                                "control",
                                List.of(
                                        "config",
                                        "store",
                                        "steering",
                                        "measure",
                                        "topology",
                                        "capacity",
                                        "planning",
                                        "repair",
                                        "reconcile")),
                        Map.entry("ui", List.of()),
                        Map.entry("cli", List.of("store", "ui")),
                        Map.entry("rest", List.of("store", "ui"))));
    }

    @Test
    void theSchedulersPartsUseOnlyThoseBelowThem() {
        holdArrows(
                "org.snr.spanedge",
                Map.of(
                        "routing",
                        List.of(),
                        "search",
                        List.of("routing"),
                        "tasks",
                        List.of("routing"),
                        "result",
                        List.of("routing", "tasks"),
                        "scheduler",
                        List.of("routing", "search", "tasks", "result")));
    }

    @Test
    void theEnginesKnowNeitherEachOtherNorTheWorkflow() {
        List<String> shared = List.of("spec", "host", "journal", "driver");
        holdArrows(
                "org.snr.engine",
                Map.of(
                        "spec",
                        List.of(),
                        "host",
                        List.of("spec"),
                        "journal",
                        List.of("spec", "host"),
                        "webhook",
                        List.of("spec", "host"),
                        "graph",
                        List.of("spec", "journal"),
                        "driver",
                        List.of("spec", "host", "journal"),
                        "workflow",
                        shared,
                        "flink",
                        shared,
                        "spark",
                        shared,
                        "storm",
                        shared));
    }

    /** Every folder right under the parent must be listed, with the folders beside it that it may use. */
    private static void holdArrows(String parent, Map<String, List<String>> uses) {
        LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String layer : uses.keySet()) {
            layers = layers.layer(layer).definedBy(parent + "." + layer + "..");
        }
        for (String layer : uses.keySet()) {
            layers = uses.get(layer).isEmpty()
                    ? layers.whereLayer(layer).mayNotAccessAnyLayer()
                    : layers.whereLayer(layer)
                            .mayOnlyAccessLayers(uses.get(layer).toArray(String[]::new));
        }
        layers.ensureAllClassesAreContainedInArchitectureIgnoring(resideOutsideOfPackage(parent + ".*.."))
                .check(PRODUCT);
    }

    @Test
    void noPackagesFormACycleAtAnyDepth() {
        for (String slice : List.of("(**)", "(*)..", "(*).(*)..")) {
            slices().matching("org.snr." + slice).should().beFreeOfCycles().check(PRODUCT);
        }
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(PRODUCT.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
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
