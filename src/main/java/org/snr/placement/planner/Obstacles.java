package org.snr.placement.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snr.network.Criterion;
import org.snr.network.Node;
import org.snr.placement.NodeNames;
import org.snr.placement.Option;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Routing;
import org.snr.placement.Weights;
import org.snr.placement.routing.Router;
import org.snr.placement.scoring.Ideals;

/** What stands in a request's way and can be seen without a search: a label, a node or a route. */
final class Obstacles {
    private final Problem problem;
    private final Request request;
    private final Router strict;
    private final Router loose;

    private Obstacles(Problem problem) {
        this.problem = problem;
        request = problem.request();
        Request free = request.without(Option.MAX_DELAY)
                .without(Option.MIN_BANDWIDTH)
                .without(Option.RATE)
                .without(Option.WITHIN);
        strict = Router.of(problem, Weights.only(Criterion.DELAY), Ideals.NONE);
        loose = Router.of(problem.with(free), Weights.only(Criterion.DELAY), Ideals.NONE);
    }

    /** What keeps so many workers from being placed, in words. */
    static Optional<String> first(Problem problem, int workers) {
        Obstacles obstacles = new Obstacles(problem);
        return NodeNames.unknownValue(problem.network(), problem.request().within())
                .or(obstacles::tooFewValues)
                .or(() -> obstacles.cutOff("source", problem.sources(), true, workers))
                .or(() -> obstacles.cutOff("sink", problem.sinks(), false, workers))
                .or(() -> obstacles.cutOff("required site", problem.required(), true, workers))
                .or(() -> obstacles.cutOff("required site", problem.required(), false, workers))
                .or(() -> obstacles.unjoined(problem.ids(problem.numbers(problem.required()))));
    }

    /** Which pair of these sites, sources and sinks has no route that keeps the request's limits. */
    static String missingRoute(Problem problem, List<String> sites) {
        return new Obstacles(problem).unjoined(sites).orElse("the routes among them alone do not keep the limits");
    }

    private Optional<String> tooFewValues() {
        for (Map.Entry<String, Integer> spread : request.spread().entrySet()) {
            Set<String> values = NodeNames.values(problem.candidates(), spread.getKey());
            if (values.size() < spread.getValue()) {
                return Optional.of(
                        values.isEmpty()
                                ? "no allowed site has the label " + spread.getKey()
                                : "the allowed sites have no " + spread.getKey() + " but " + NodeNames.some(values));
            }
            if (spread.getValue() > request.workers().orElse(Integer.MAX_VALUE)) {
                return Optional.of("each worker adds only one value of " + spread.getKey());
            }
        }
        return Optional.empty();
    }

    /** A node that all the workers must be joined with, and that is joined with too few sites. */
    private Optional<String> cutOff(String role, List<Node> nodes, boolean sends, int workers) {
        for (Node node : nodes) {
            String subject = "the " + role + " " + problem.name(node);
            if (!request.admits(node)) {
                return Optional.of(subject + " is outside " + request.typed(Option.WITHIN));
            }
            List<String> apart = new ArrayList<>();
            int others = 0;
            for (Node site : problem.candidates()) {
                if (site.equals(node)) {
                    continue;
                }
                if ((sends ? strict.route(node.id(), site.id()) : strict.routeInto(site.id(), node.id())).isPresent()) {
                    others++;
                } else {
                    apart.add(site.id());
                }
            }
            if (!apart.isEmpty() && problem.candidates().size() - apart.size() < workers) {
                return Optional.of(subject + (sends ? " reaches " : " is reached from ")
                        + (others == 0
                                ? "no other site"
                                : "only " + others + (others == 1 ? " other site" : " other sites"))
                        + " ("
                        + (sends ? whyNoRoute(node.id(), apart.get(0)) : whyNoRoute(apart.get(0), node.id())) + ")");
            }
        }
        return Optional.empty();
    }

    private Optional<String> unjoined(List<String> sites) {
        List<String> starts = new ArrayList<>(sites);
        problem.sources().forEach(source -> starts.add(source.id()));
        List<String> ends = new ArrayList<>(sites);
        problem.sinks().forEach(sink -> ends.add(sink.id()));
        for (String from : starts) {
            for (String to : ends) {
                boolean needed = !from.equals(to) && (sites.contains(from) || sites.contains(to));
                if (needed && strict.route(from, to).isEmpty()) {
                    return Optional.of(whyNoRoute(from, to));
                }
            }
        }
        return Optional.empty();
    }

    private String whyNoRoute(String from, String to) {
        return loose.route(from, to)
                .flatMap(strict::objection)
                .orElseGet(() -> "there is no " + (problem.routing() == Routing.DIRECT ? "link" : "route") + " from "
                        + NodeNames.of(problem.network(), from) + " to " + NodeNames.of(problem.network(), to)
                        + (request.has(Option.SURVIVE) ? " that keeps " + request.typed(Option.SURVIVE) : ""));
    }

    /** The constraint that these sites break whatever their routes, in words. */
    static Optional<String> objection(Problem problem, List<Node> sites) {
        Request request = problem.request();
        for (Node site : sites) {
            if (!problem.candidates().contains(site)) {
                return Optional.of(whyNoCandidate(problem, site));
            }
        }
        for (Node site : problem.required()) {
            if (!sites.contains(site)) {
                return Optional.of("the required site " + problem.name(site) + " is not among them");
            }
        }
        for (Map.Entry<String, Integer> spread : request.spread().entrySet()) {
            Set<String> values = NodeNames.values(sites, spread.getKey());
            if (values.size() < spread.getValue()) {
                return Optional.of(Option.SPREAD + " asks for " + spread.getValue() + " values of " + spread.getKey()
                        + ", and they have " + values.size());
            }
        }
        long slots = sites.stream().mapToLong(Problem::capacity).sum();
        return slots < request.slots().orElse(0)
                ? Optional.of("they have " + slots + " free slots, too few for " + request.typed(Option.SLOTS))
                : Optional.empty();
    }

    static String whyNoCandidate(Problem problem, Node node) {
        Request request = problem.request();
        if (!node.isSite()) {
            return problem.name(node) + " only forwards";
        }
        if (!request.admits(node)) {
            return problem.name(node) + " is outside " + request.typed(Option.WITHIN);
        }
        return !problem.allows(node)
                ? problem.name(node) + " is excluded"
                : problem.name(node) + " has " + Problem.capacity(node) + " free slots, and a worker needs "
                        + request.slotsPerWorker();
    }
}
