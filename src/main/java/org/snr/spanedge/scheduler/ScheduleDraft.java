package org.snr.spanedge.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.snr.placement.NodeNames;
import org.snr.spanedge.Objective;
import org.snr.spanedge.result.Baseline;
import org.snr.spanedge.result.PredictedTraffic;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.tasks.LocatedJob;

/** What every schedule of one request has in common: the job, today, and the notes on both. */
final class ScheduleDraft {
    /** Null if there is none. */
    final Baseline today;

    private final LocatedJob job;
    private final List<String> notes;

    ScheduleDraft(LocatedJob job) {
        this.job = job;
        notes = new ArrayList<>(job.sites.notes());
        Optional<String> site = job.sites.today();
        today = site.flatMap(id -> Baseline.today(job, id)).orElse(null);
        if (site.isPresent() && today == null) {
            notes.add("there is no today to compare with: a source or a sink has no route to "
                    + job.sites.name(site.get()));
        }
        double[] rates = job.finest.rates();
        long unknown =
                job.openTransfers().stream().filter(i -> Double.isNaN(rates[i])).count();
        if (unknown > 0 && unknown < job.openTransfers().size()) {
            Set<String> missing = new TreeSet<>();
            job.finest.transfers.stream()
                    .filter(transfer -> Double.isNaN(transfer.given) && !transfer.isInternal())
                    .forEach(transfer -> missing.add(transfer.from.name));
            notes.add("a stream with no rate counts as much as the largest that has one"
                    + (missing.isEmpty() ? "" : "; none is given for " + NodeNames.some(missing)));
        }
    }

    /** Its time to solve ends now. */
    Schedule.Builder of(Objective objective, PredictedTraffic traffic) {
        double millis = job.problem.budget().elapsedNanos() / 1e6;
        Schedule.Builder plan =
                new Schedule.Builder(job.graph, job.options.request().strategy(), traffic, today, millis);
        notes.forEach(plan::note);
        return plan.objective(objective, job.options.maxLatencyMs());
    }
}
