package org.snr.placement.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.snr.network.Node;
import org.snr.option.Decimals;
import org.snr.placement.NoPlacementException;
import org.snr.placement.NodeNames;
import org.snr.placement.Option;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Routing;
import org.snr.placement.search.Budget;
import org.snr.placement.search.Feasibility;
import org.snr.placement.search.LinkLoads;
import org.snr.placement.search.Model;
import org.snr.placement.search.Solution;

/** Why nothing fits: the constraint that binds and its nearest value, found by easing one constraint at a time. */
final class Explanation {
    /** In the order in which they are blamed: numbers first, since those can give a little. */
    private static final List<Option> CONSTRAINTS = List.of(
            Option.MAX_DELAY,
            Option.MIN_BANDWIDTH,
            Option.RATE,
            Option.SPREAD,
            Option.SLOTS_PER_WORKER,
            Option.EXCLUDE,
            Option.REQUIRE,
            Option.SURVIVE,
            Option.WITHIN,
            Option.SOURCE,
            Option.SINK,
            Option.ROUTING);

    private static final int RATE_STEPS = 10;

    private final Problem problem;
    private final Request request;
    private final Budget budget;
    private final Option size;
    private final int asked;
    private final boolean proven;
    /** False once an eased request has failed without proof, so that a "most" is only the most that was seen. */
    private boolean exact = true;

    private Explanation(Problem problem, boolean proven) {
        this.problem = problem;
        this.proven = proven;
        request = problem.routing() == Routing.DIRECT
                ? problem.request().with(Option.ROUTING, "direct")
                : problem.request();
        budget = problem.budget().stage("the constraint that binds", 1);
        size = request.has(Option.SLOTS) ? Option.SLOTS : Option.WORKERS;
        asked = Integer.parseInt(request.values(size).get(0));
    }

    static NoPlacementException of(Problem problem, boolean proven) {
        try {
            return new Explanation(problem, proven).explain();
        } catch (Budget.Overdue late) {
            return proven
                    ? new NoPlacementException(
                            "no placement exists, and the time ran out before the cause was found; raise "
                                    + Option.TIME_LIMIT + " to learn it",
                            null,
                            null,
                            true)
                    : NoPlacementException.outOfTime(problem.request());
        }
    }

    private NoPlacementException explain() {
        if (!proven && budget.isSpent()) {
            return NoPlacementException.outOfTime(request);
        }
        for (Node site : problem.required()) {
            if (!problem.candidates().contains(site)) {
                String why = "a required site cannot be used: " + Obstacles.whyNoCandidate(problem, site)
                        + NodeNames.unknownValue(problem.network(), request.within())
                                .map(cause -> "; " + cause)
                                .orElse("");
                return new NoPlacementException(why, Option.REQUIRE, null, true);
            }
        }
        int lowest = request.spread().values().stream()
                .reduce(Math.max(1, problem.required().size()), Math::max);
        int most = largest(lowest, asked - 1, count -> request.with(size, Integer.toString(count)));
        List<Option> given = new ArrayList<>(CONSTRAINTS);
        given.removeIf(option -> option == Option.ROUTING ? problem.routing() == Routing.ANY : !request.has(option));
        // A rate that only sharing defeats is to blame before the limits that every single route keeps.
        if (given.contains(Option.RATE) && works(request.without(Option.RATE))) {
            given.add(0, given.remove(given.indexOf(Option.RATE)));
        }
        List<Option> enough = new ArrayList<>(given);
        enough.removeIf(option -> !works(without(request, option)));
        if (!enough.isEmpty()) {
            return blame(enough, most);
        }
        if (most == 0) {
            return blameSeveral(given);
        }
        given.removeIf(option -> !problem.request().has(option));
        return blameSize(most, given);
    }

    private static Request without(Request from, Option option) {
        return option == Option.ROUTING ? from.with(option, "any") : from.without(option);
    }

    private String opening() {
        return asked + " " + (asked == 1 ? size.key().replaceAll("s$", "") : size.key()) + " asked for, but ";
    }

    /** Constraints that clash: each could be kept without one of the others, so all are named. */
    private NoPlacementException blame(List<Option> enough, int most) {
        Option option = enough.get(0);
        String nearest = nearest(option);
        String under = " with " + typed(enough, " and ");
        String fact = (most > 0 && exact ? "at most " + most + " can be placed" : "no placement exists") + under;
        List<String> waysOut = new ArrayList<>();
        waysOut.add(
                nearest != null
                        ? option + " " + nearest
                        : enough.size() == 1 ? "leaving it out" : "leaving out " + option);
        for (Option other : enough.subList(1, enough.size())) {
            waysOut.add(other == Option.ROUTING ? other + " any" : "leaving out " + other);
        }
        return new NoPlacementException(
                opening() + (proven ? fact : "no placement was found" + under + ", though one may exist") + cause()
                        + "; " + String.join(" or ", waysOut) + " would admit " + asked,
                option,
                nearest,
                proven);
    }

    private String cause() {
        try {
            return Obstacles.first(problem, size == Option.WORKERS ? asked : 2)
                    .map(cause -> ": " + cause)
                    .orElse("");
        } catch (Budget.Overdue late) {
            return "";
        }
    }

    private NoPlacementException blameSize(int most, List<Option> given) {
        String fact = size == Option.WORKERS
                ? "the largest connected group has " + most + (most == 1 ? " site" : " sites")
                : "the largest connected group has " + most + " free";
        if (!proven || !exact) {
            fact = "the largest placement found has " + most;
        } else if (!given.isEmpty()) {
            fact = "at most " + most + " can be placed with " + typed(given, " ");
        }
        return new NoPlacementException(
                opening() + fact + cause() + "; " + size + " " + most + " would fit",
                size,
                Integer.toString(most),
                proven);
    }

    /** No one change is enough: finds constraints that are enough together, and of which each is needed. */
    private NoPlacementException blameSeveral(List<Option> given) {
        Request eased = request;
        for (Option option : given) {
            eased = without(eased, option);
        }
        if (!works(eased)) {
            int sites = problem.with(eased).candidates().size();
            String fact = sites == 0
                    ? problem.network().name() + " has no site with a free slot"
                    : "too few of the " + sites + " sites with a free slot are connected, whatever the constraints";
            return new NoPlacementException(opening() + (exact ? fact : "no placement was found"), size, null, proven);
        }
        List<Option> needed = new ArrayList<>();
        for (Option option : given) {
            Request kept = eased.with(option, request.values(option).toArray(new String[0]));
            if (works(kept)) {
                eased = kept;
            } else {
                needed.add(option);
            }
        }
        return new NoPlacementException(
                opening() + "no one change was seen to admit them" + cause() + "; leaving out " + typed(needed, " and ")
                        + " together would",
                needed.isEmpty() ? size : needed.get(0),
                null,
                proven);
    }

    private String typed(List<Option> options, String separator) {
        return options.stream().map(request::typed).collect(Collectors.joining(separator));
    }

    /** The value nearest to the user's that is seen to work; null if the option has to go. */
    private String nearest(Option option) {
        switch (option) {
            case MAX_DELAY:
                return ifWorks(option, leastCeiling());
            case MIN_BANDWIDTH:
                return ifWorks(option, widestFloor(option));
            case RATE:
                return highestRate();
            case SLOTS_PER_WORKER:
                int slots = largest(1, request.slotsPerWorker() - 1, n -> request.with(option, Integer.toString(n)));
                return Integer.toString(Math.max(1, slots));
            case SPREAD:
                return nearestSpread();
            case WITHIN:
                return Optional.ofNullable(ifWorks(option, withinAsLabelled()))
                        .orElseGet(() -> withoutOneEntry(option));
            case ROUTING:
                return "any";
            default:
                return withoutOneEntry(option);
        }
    }

    private String ifWorks(Option option, String value) {
        return value != null && works(request.with(option, value)) ? value : null;
    }

    /** The models of the request without an option: one, or with {@code --slots} one for each number of sites. */
    private List<Model> modelsWithout(Option option) {
        Problem eased = problem.with(request.without(option));
        List<Model> models = new ArrayList<>();
        Sizing.fewest(eased).model().ifPresent(models::add);
        if (size == Option.SLOTS && !models.isEmpty()) {
            int most = Math.min(
                    Math.min(asked, eased.candidates().size()),
                    2 * models.get(0).count() + 8);
            for (int count = models.get(0).count() + 1; count <= most; count++) {
                Sizing.model(eased, count).ifPresent(models::add);
            }
        }
        return models;
    }

    private String leastCeiling() {
        double least = Double.POSITIVE_INFINITY;
        for (Model model : modelsWithout(Option.MAX_DELAY)) {
            least = Math.min(least, Feasibility.leastCeiling(model, budget.part(0.5)));
        }
        return Double.isInfinite(least) ? null : Decimals.roundedUp(least);
    }

    private String widestFloor(Option option) {
        double widest = 0;
        for (Model model : modelsWithout(option)) {
            Optional<Solution> found =
                    Feasibility.widest(model, budget.part(0.5)).solution();
            widest = Math.max(widest, found.map(Solution::bandwidth).orElse(0.0));
        }
        return widest > 0 ? Decimals.roundedDown(widest) : null;
    }

    /** Sharing is solved by a heuristic, so this is the highest rate seen to work, not the highest there is. */
    private String highestRate() {
        String widest = widestFloor(Option.RATE);
        if (widest == null) {
            return null;
        }
        String works = null;
        double low = 0;
        double high = Math.min(Double.parseDouble(widest), request.rateMbps().getAsDouble());
        double next = high;
        for (int step = 0; step < RATE_STEPS && low < high && (step < 2 || !budget.isSpent()); step++) {
            String rate = Decimals.roundedDown(next);
            Problem eased = problem.with(request.with(Option.RATE, rate));
            Optional<Solution> found = solve(eased);
            if (found.isPresent()) {
                // Routes that fit are usually left with some room, which gives a rounder figure to try.
                double full = Math.min(high, LinkLoads.highestRate(eased.graph(), found.get()));
                String filled = full > next ? ifWorks(Option.RATE, Decimals.roundedDown(full)) : null;
                works = filled == null ? rate : filled;
                low = Double.parseDouble(works);
            } else {
                high = next;
            }
            next = works == null ? high / 4 : (low + high) / 2;
        }
        return works;
    }

    private String nearestSpread() {
        for (Map.Entry<String, Integer> spread : request.spread().entrySet()) {
            IntFunction<String> lowered = count -> request.spread().entrySet().stream()
                    .map(entry -> entry.getKey() + "=" + (entry.equals(spread) ? count : entry.getValue()))
                    .collect(Collectors.joining(","));
            int most = largest(1, spread.getValue() - 1, count -> request.with(Option.SPREAD, lowered.apply(count)));
            if (most > 0) {
                return lowered.apply(most);
            }
        }
        return null;
    }

    /** The values of {@code --within} in the case in which nodes have them. */
    private String withinAsLabelled() {
        List<String> entries = new ArrayList<>();
        request.within().forEach((label, values) -> {
            Set<String> known = NodeNames.values(problem.network().nodes(), label);
            for (String value : values) {
                entries.add(label + "="
                        + (known.contains(value)
                                ? value
                                : known.stream()
                                        .filter(value::equalsIgnoreCase)
                                        .findFirst()
                                        .orElse(value)));
            }
        });
        return entries.equals(request.values(Option.WITHIN)) ? null : String.join(",", entries);
    }

    private String withoutOneEntry(Option option) {
        List<String> entries = request.values(option);
        for (int i = 0; i < entries.size() && entries.size() > 1 && !budget.isSpent(); i++) {
            List<String> rest = new ArrayList<>(entries);
            rest.remove(i);
            if (ifWorks(option, String.join(",", rest)) != null) {
                return String.join(",", rest);
            }
        }
        return null;
    }

    /** The largest number in a range that makes a request work, by bisection; 0 if none does. */
    private int largest(int from, int to, IntFunction<Request> eased) {
        int found = 0;
        int low = from;
        int high = to;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (works(eased.apply(middle))) {
                found = middle;
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return found;
    }

    private boolean works(Request eased) {
        Problem other = problem.with(eased);
        return Sizing.isWithinReach(other) && solve(other).isPresent();
    }

    private Optional<Solution> solve(Problem eased) {
        Sizing sizing = Sizing.fewest(eased);
        try {
            Planning planning = new Planning(eased, sizing, budget.part(0.3));
            // Whether shared links fit depends on the heuristic, so only the real search can tell.
            return Optional.of(
                    eased.request().has(Option.RATE)
                            ? planning.optimal(eased.weights()).solution()
                            : planning.any());
        } catch (Planning.NothingFits none) {
            exact &= none.proven;
            return Optional.empty();
        }
    }
}
