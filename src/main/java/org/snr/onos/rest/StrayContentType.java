package org.snr.onos.rest;

import javax.ws.rs.HttpMethod;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.container.ContainerRequestFilter;
import javax.ws.rs.container.PreMatching;
import javax.ws.rs.core.HttpHeaders;
import javax.ws.rs.ext.Provider;

/** Many clients declare JSON on every request, and ONOS's Jersey would refuse one that takes no body with 415. */
@Provider
@PreMatching
public class StrayContentType implements ContainerRequestFilter {
    @Override
    public void filter(ContainerRequestContext request) {
        if (request.getMethod().equals(HttpMethod.GET) || request.getMethod().equals(HttpMethod.DELETE)) {
            request.getHeaders().remove(HttpHeaders.CONTENT_TYPE);
        }
    }
}
