package org.snr.onos.rest;

import javax.ws.rs.WebApplicationException;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.container.ContainerRequestFilter;
import javax.ws.rs.container.PreMatching;
import javax.ws.rs.core.Response;
import javax.ws.rs.ext.Provider;

/** Words the refusal of a request with no login, which web.xml passes here so that it is JSON like every other. */
@Provider
@PreMatching
public class LoginFilter implements ContainerRequestFilter {
    @Override
    public void filter(ContainerRequestContext request) {
        if (request.getSecurityContext().getUserPrincipal() == null) {
            throw new WebApplicationException("log in as one of ONOS's users", Response.Status.UNAUTHORIZED);
        }
    }
}
