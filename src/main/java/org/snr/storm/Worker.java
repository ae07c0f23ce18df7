package org.snr.storm;

import java.util.Collection;
import java.util.Objects;
import java.util.Set;
import org.apache.storm.scheduler.ExecutorDetails;

/** Executors that share a JVM at a site. Storm restarts a worker unless it stays equal and keeps its slot. */
final class Worker {
    final String site;
    final Set<ExecutorDetails> executors;

    Worker(String site, Collection<ExecutorDetails> executors) {
        this.site = site;
        this.executors = Set.copyOf(executors);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Worker
                && site.equals(((Worker) other).site)
                && executors.equals(((Worker) other).executors);
    }

    @Override
    public int hashCode() {
        return Objects.hash(site, executors);
    }
}
