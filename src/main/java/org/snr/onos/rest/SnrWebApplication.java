package org.snr.onos.rest;

import java.util.Set;
import javax.ws.rs.core.Application;
import org.onlab.rest.AuthorizationFilter;

/** The REST resources. ONOS's filter lets viewers read and only administrators post or delete. */
public class SnrWebApplication extends Application {
    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(
                AuthorizationFilter.class,
                LoginFilter.class,
                JsonBodies.class,
                ErrorMapper.class,
                IndexResource.class,
                OverlayResource.class,
                PageResource.class,
                PreviewResource.class,
                PlacementsResource.class,
                PlannerResource.class,
                SpanEdgeResource.class);
    }
}
