package org.snr.onos.capacity;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Value;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Plan;
import org.snr.onos.SitePair;
import org.snr.onos.steering.HostPair;
import org.snr.placement.Route;
import org.snr.view.Text;

/**
 * What is free for one placement once the others have theirs.
 *
 * <p>A link's free bandwidth is its capacity, less the traffic that no placement accounts for, less what each pair of
 * the other placements has reserved or really sends, whichever is more. So nothing is counted twice, and a placement's
 * own traffic is not counted against it.
 */
public final class FreeCapacity {
    private static final double ROUNDING_MBPS = 1e-6;

    private final Network whole;
    private final Map<String, Value> loads;
    private final Collection<NamedPlacement> placements;
    private final ToDoubleFunction<HostPair> measuredMbps;

    public FreeCapacity(
            Network whole,
            Map<String, Value> loads,
            Collection<NamedPlacement> placements,
            ToDoubleFunction<HostPair> measuredMbps) {
        this.whole = whole;
        this.loads = loads;
        this.placements = placements;
        this.measuredMbps = measuredMbps;
    }

    /** What a placement reserves for each pair; a pair that it keeps through a move counts once. */
    public static Map<SitePair, Double> rates(NamedPlacement placement) {
        Map<SitePair, Double> rates = new HashMap<>();
        for (Plan plan : placement.plans()) {
            plan.order()
                    .request()
                    .rateMbps()
                    .ifPresent(rate ->
                            plan.placement().allRoutes().forEach(route -> rates.putIfAbsent(SitePair.of(route), rate)));
        }
        return rates;
    }

    /** The network with the slots and the bandwidth that the named placement, new or not, may use. */
    public Network freeFor(String name) {
        Map<String, Integer> taken = new HashMap<>();
        for (NamedPlacement other : placements) {
            if (other.isSteered() && !other.name().equals(name)) {
                Map<String, Integer> own = new HashMap<>();
                other.plans()
                        .forEach(plan -> plan.placement().slots().forEach((site, n) -> own.merge(site, n, Math::max)));
                own.forEach((site, n) -> taken.merge(site, n, Integer::sum));
            }
        }
        Network free = linksFreeFor(name);
        return taken.isEmpty()
                ? free
                : free.withNodes(node -> node.slots().isEmpty()
                        ? node
                        : node.withSlots(Math.max(0, node.slots().getAsInt() - taken.getOrDefault(node.id(), 0))));
    }

    /** The same with all slots left in, which routing does not look at. */
    public Network linksFreeFor(String name) {
        Map<String, Double> used = usedMbps(name);
        if (used.isEmpty() || !whole.has(Criterion.BANDWIDTH)) {
            return whole;
        }
        List<Link> links = new ArrayList<>(whole.links());
        links.replaceAll(link -> {
            if (!used.containsKey(link.id())) {
                return link;
            }
            Value capacity = link.value(Criterion.BANDWIDTH).orElseThrow();
            Value free = capacity.withAmount(Math.max(0, capacity.amount() - used.get(link.id())));
            return link.with(
                    Criterion.BANDWIDTH,
                    Optional.ofNullable(loads.get(link.id()))
                            .flatMap(Value::measuredAt)
                            .map(free::measuredAt)
                            .orElse(free));
        });
        return whole.withLinks(links);
    }

    private Map<String, Double> usedMbps(String name) {
        Map<SitePair, Claim> claims = new HashMap<>();
        for (NamedPlacement placement : placements) {
            Map<SitePair, Double> rates = rates(placement);
            if (!placement.isSteered() || (rates.isEmpty() && loads.isEmpty())) {
                continue;
            }
            boolean own = placement.name().equals(name);
            placement.routes().forEach((pair, route) -> {
                Claim claim = claims.computeIfAbsent(pair, key -> new Claim(route, sent(placement, pair)));
                claim.own |= own;
                claim.reservedMbps += own ? 0 : rates.getOrDefault(pair, 0.0);
            });
        }
        Map<String, Double> used = new HashMap<>();
        loads.forEach((link, load) -> used.put(link, load.amount()));
        claims.values()
                .forEach(claim -> claim.route
                        .links()
                        .forEach(link ->
                                used.computeIfPresent(link, (key, load) -> Math.max(0, load - claim.sentMbps))));
        claims.values()
                .forEach(claim -> claim.route
                        .links()
                        .forEach(link -> used.merge(link, claim.heldMbps(loads.get(link)), Double::sum)));
        used.values().removeIf(amount -> amount == 0);
        return used;
    }

    private double sent(NamedPlacement placement, SitePair pair) {
        return measuredMbps.applyAsDouble(HostPair.of(placement, pair));
    }

    /** Where the named placement would take more than is free if it had this plan. */
    public Optional<String> overbooking(String name, Plan plan) {
        Network free = freeFor(name);
        for (Map.Entry<String, Integer> wanted : plan.placement().slots().entrySet()) {
            int slots = free.node(wanted.getKey())
                    .map(Node::slots)
                    .map(known -> known.orElse(Integer.MAX_VALUE))
                    .orElse(0);
            if (slots < wanted.getValue()) {
                return Optional.of("site " + wanted.getKey() + " has " + Text.count(slots, "free slot") + ", not "
                        + wanted.getValue());
            }
        }
        Map<String, Double> needed = new HashMap<>();
        plan.order()
                .request()
                .rateMbps()
                .ifPresent(rate -> plan.placement()
                        .allRoutes()
                        .forEach(route -> route.links().forEach(link -> needed.merge(link, rate, Double::sum))));
        return needed.keySet().stream()
                .flatMap(id -> free.link(id).stream())
                .filter(link -> exceeds(needed.get(link.id()), link))
                .map(link -> shortfall(needed.get(link.id()), link))
                .findFirst();
    }

    public static boolean exceeds(double neededMbps, Link free) {
        return neededMbps > free.bandwidthMbps() + ROUNDING_MBPS;
    }

    public static String shortfall(double neededMbps, Link free) {
        return "the link from " + free.from() + " to " + free.to() + " has " + Text.number(free.bandwidthMbps())
                + " Mbit/s free, not " + Text.number(neededMbps);
    }

    /** One pair's traffic, whichever placements share it. */
    private static final class Claim {
        private final Route route;
        private final double sentMbps;
        private double reservedMbps;
        private boolean own;

        Claim(Route route, double sentMbps) {
            this.route = route;
            this.sentMbps = sentMbps;
        }

        /**
         * A pair sends no more than its link carries. Its rule can say otherwise for one poll after it has been sent
         * again, because OpenFlow then keeps the counters but restarts the age.
         *
         * @param load null for an idle link
         */
        double heldMbps(Value load) {
            return own || load == null ? reservedMbps : Math.max(reservedMbps, Math.min(sentMbps, load.amount()));
        }
    }
}
