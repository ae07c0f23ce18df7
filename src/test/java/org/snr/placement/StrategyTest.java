package org.snr.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.snr.placement.Networks.request;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snr.placement.planner.Planner;

class StrategyTest {
    private static final Path EXAMPLE = Path.of("examples/strategy/src/main");

    @Test
    void theExampleIsFoundOnTheClassPathAndJoinsEveryComparison(@TempDir Path classes) throws IOException {
        String source = EXAMPLE.resolve("java/org/example/Nearest.java").toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", "target/classes", "-d", classes.toString(), source))
                .isZero();
        URL[] path = {
            classes.toUri().toURL(), EXAMPLE.resolve("resources").toUri().toURL()
        };
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(path, before)) {
            Thread.currentThread().setContextClassLoader(loader);
            Planner planner = Planner.installed();
            Request request = request("--workers 3 --weights delay=1 --strategy nearest");

            Placement placement = planner.place(Networks.paper(), request, new Search());

            assertThat(Verifier.verify(Networks.paper(), request, placement).workers())
                    .containsExactly("4", "3", "5");
            assertThat(planner.compare(Networks.paper(), request, new Search()))
                    .extracting(Outcome::strategy)
                    .containsExactly("optimal", "snr", "default", "nearest");
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    private static Strategy always(String name, String... sites) {
        return new Strategy() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public Choice choose(Problem problem, int workers) {
                return Choice.of(List.of(sites));
            }
        };
    }

    private static String refusalOf(String... sites) {
        return new Planner(List.of(always("fixed", sites)))
                .compare(Networks.paper(), request("--workers 2 --exclude 6"), new Search())
                .get(3)
                .refusal()
                .orElseThrow();
    }

    @Test
    void aWrongChoiceIsRefusedAndTheOthersAreStillCompared() {
        assertThat(refusalOf("1", "6")).startsWith("strategy fixed chose 1, 6, but 6 is excluded");
        assertThat(refusalOf("1", "1")).contains("1 is chosen twice");
        assertThat(refusalOf("1", "9")).contains("9 is no node");
        assertThat(refusalOf("1", "2", "3")).contains("3 sites are chosen, not 2");
    }

    @Test
    void aBuiltInNameCannotBeTakenOver() {
        assertThatThrownBy(() -> new Planner(List.of(always("snr")))).hasMessageContaining("snr is taken");
    }
}
