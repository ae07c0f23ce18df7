package org.snr.placement;

import java.util.ArrayList;
import java.util.List;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Link;

/** The way from one node to another, over one link or more. A figure that no link of the network has is NaN. */
public final class Route {
    private static final List<Criterion> CRITERIA = List.of(Criterion.values());

    private final List<String> path;
    private final List<String> links;
    private final double delayMs;
    private final double bandwidthMbps;
    private final double costPerGb;
    private final List<Assumption> assumed;

    /** Rebuilds a route from stored fields. */
    public Route(
            List<String> path,
            List<String> links,
            double delayMs,
            double bandwidthMbps,
            double costPerGb,
            List<Assumption> assumed) {
        if (links.isEmpty() || path.size() != links.size() + 1) {
            throw new BadInputException("the nodes " + path + " and the links " + links + " make no route");
        }
        this.path = List.copyOf(path);
        this.links = List.copyOf(links);
        this.delayMs = delayMs;
        this.bandwidthMbps = bandwidthMbps;
        this.costPerGb = costPerGb;
        this.assumed = List.copyOf(assumed);
    }

    /** The route over these links, each of which starts where the last one ends. */
    public static Route along(List<Link> links) {
        String[] path = new String[links.size() + 1];
        String[] ids = new String[links.size()];
        List<Assumption> assumed = new ArrayList<>();
        double delayMs = 0;
        double bandwidthMbps = Double.POSITIVE_INFINITY;
        double costPerGb = 0;
        path[0] = links.get(0).from();
        for (int hop = 0; hop < ids.length; hop++) {
            Link link = links.get(hop);
            if (!link.from().equals(path[hop])) {
                throw new IllegalArgumentException("link " + link + " does not start at " + path[hop]);
            }
            path[hop + 1] = link.to();
            ids[hop] = link.id();
            delayMs += link.delayMs();
            bandwidthMbps = Math.min(bandwidthMbps, link.bandwidthMbps());
            costPerGb += link.costPerGb();
            for (Criterion criterion : CRITERIA) {
                if (!link.knows(criterion) && !Double.isNaN(link.amount(criterion))) {
                    assumed.add(new Assumption(link.id(), criterion, link.amount(criterion)));
                }
            }
        }
        return new Route(List.of(path), List.of(ids), delayMs, bandwidthMbps, costPerGb, assumed);
    }

    public String from() {
        return path.get(0);
    }

    public String to() {
        return path.get(links.size());
    }

    /** The nodes' ids, both ends included. */
    public List<String> path() {
        return path;
    }

    /** The links' ids, which tell parallel links apart. */
    public List<String> links() {
        return links;
    }

    public double delayMs() {
        return delayMs;
    }

    /** The narrowest link's. */
    public double bandwidthMbps() {
        return bandwidthMbps;
    }

    public double costPerGb() {
        return costPerGb;
    }

    public List<Assumption> assumed() {
        return assumed;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Route)) {
            return false;
        }
        Route that = (Route) other;
        return links.equals(that.links)
                && path.equals(that.path)
                && Double.compare(delayMs, that.delayMs) == 0
                && Double.compare(bandwidthMbps, that.bandwidthMbps) == 0
                && Double.compare(costPerGb, that.costPerGb) == 0
                && assumed.equals(that.assumed);
    }

    @Override
    public int hashCode() {
        return links.hashCode();
    }

    @Override
    public String toString() {
        return String.join(" > ", path);
    }
}
