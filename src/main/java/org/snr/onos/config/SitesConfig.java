package org.snr.onos.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.onosproject.core.ApplicationId;
import org.snr.network.BadInputException;

/** {@code apps/org.snr/sites}: the sites by name, in the order that the {@code default} strategy takes them. */
public final class SitesConfig extends ParsedConfig<ApplicationId, List<DeclaredSite>> {
    @Override
    List<DeclaredSite> parse() {
        List<DeclaredSite> sites = new ArrayList<>();
        Map<Object, String> owners = new HashMap<>();
        node.fields().forEachRemaining(entry -> {
            DeclaredSite site = new DeclaredSite(entry.getKey(), entry.getValue());
            sites.stream()
                    .filter(other -> other.host().equals(site.host()))
                    .findFirst()
                    .ifPresent(other -> requireOneRouter(other, site));
            site.ip().ifPresent(ip -> claim(owners, ip, site));
            sites.add(site);
        });
        return List.copyOf(sites);
    }

    private static void requireOneRouter(DeclaredSite one, DeclaredSite other) {
        if (one.router().isEmpty() || !one.router().equals(other.router())) {
            throw new BadInputException("sites " + one.name() + " and " + other.name() + " both have the address "
                    + one.host() + "; if that is their router's, give both its IPv4 address as router");
        }
    }

    private static void claim(Map<Object, String> owners, Object address, DeclaredSite site) {
        String other = owners.put(address, site.name());
        if (other != null) {
            throw new BadInputException("sites " + other + " and " + site.name() + " both have the address " + address);
        }
    }
}
