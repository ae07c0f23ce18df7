package org.snr.onos.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.ws.rs.HttpMethod;
import javax.ws.rs.Path;
import org.junit.jupiter.api.Test;
import org.snr.engine.spec.Job;
import org.snr.onos.Order;
import org.snr.placement.Option;

class ApiDescriptionTest {
    private final JsonNode api = ApiDescription.document();

    @Test
    void itDescribesExactlyTheOperationsThatAreServed() {
        List<String> served = new ArrayList<>();
        for (Class<?> resource : new SnrWebApplication().getClasses()) {
            for (Method method : resource.getMethods()) {
                for (Annotation annotation : method.getAnnotations()) {
                    HttpMethod verb = annotation.annotationType().getAnnotation(HttpMethod.class);
                    if (verb != null && resource != PageResource.class && resource != IndexResource.class) {
                        served.add(verb.value().toLowerCase(Locale.ROOT) + " "
                                + segment(resource.getAnnotation(Path.class))
                                + segment(method.getAnnotation(Path.class)));
                    }
                }
            }
        }
        List<String> described = new ArrayList<>();
        api.get("paths")
                .fields()
                .forEachRemaining(path -> path.getValue()
                        .fieldNames()
                        .forEachRemaining(verb -> described.add(verb + " " + path.getKey())));

        assertThat(described).containsExactlyInAnyOrderElementsOf(served);
    }

    private static String segment(Path path) {
        return path == null || path.value().isEmpty() ? "" : "/" + path.value();
    }

    @Test
    void itDescribesEveryOptionAndEachReferenceLeadsSomewhere() {
        assertThat(api.at("/definitions/Request/properties")).hasSize(Option.values().length);
        assertThat(api.at("/definitions/Order/allOf/1/properties").fieldNames())
                .toIterable()
                .contains(Order.CLUSTER, Order.AUTO_REBALANCE, Order.HOLD_DOWN)
                .containsAll(Job.KEYS);
        assertThat(api.findValuesAsText("$ref"))
                .isNotEmpty()
                .noneMatch(to -> api.at(to.substring(1)).isMissingNode());
    }
}
