package org.snr.onos.cli;

import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.snr.placement.Option.Help;
import org.snr.placement.Request;

/**
 * A command that takes the planner's options. Karaf wants a field for each, for its help and completion; they stay
 * text, and are parsed where every interface's are.
 */
public abstract class RequestCommand extends SnrCommand {
    @Option(name = "--workers", description = Help.WORKERS)
    String workers;

    @Option(name = "--slots", description = Help.SLOTS)
    String slots;

    @Option(name = "--slots-per-worker", description = Help.SLOTS_PER_WORKER)
    String slotsPerWorker;

    @Option(name = "--weights", description = Help.WEIGHTS, multiValued = true)
    @Completion(WeightsCompleter.class)
    String[] weights;

    @Option(name = "--strategy", description = Help.STRATEGY)
    @Completion(StrategiesCompleter.class)
    String strategy;

    @Option(name = "--routing", description = Help.ROUTING)
    @Completion(RoutingsCompleter.class)
    String routing;

    @Option(name = "--time-limit", description = Help.TIME_LIMIT)
    String timeLimit;

    @Option(name = "--require", description = Help.REQUIRE, multiValued = true)
    @Completion(SitesCompleter.class)
    String[] require;

    @Option(name = "--exclude", description = Help.EXCLUDE, multiValued = true)
    @Completion(SitesCompleter.class)
    String[] exclude;

    @Option(name = "--within", description = Help.WITHIN, multiValued = true)
    @Completion(LabelsCompleter.class)
    String[] within;

    @Option(name = "--spread", description = Help.SPREAD, multiValued = true)
    String[] spread;

    @Option(name = "--source", description = Help.SOURCE, multiValued = true)
    @Completion(SitesCompleter.class)
    String[] source;

    @Option(name = "--sink", description = Help.SINK, multiValued = true)
    @Completion(SitesCompleter.class)
    String[] sink;

    @Option(name = "--data-share", description = Help.DATA_SHARE)
    String dataShare;

    @Option(name = "--max-delay", description = Help.MAX_DELAY)
    String maxDelay;

    @Option(name = "--min-bandwidth", description = Help.MIN_BANDWIDTH)
    String minBandwidth;

    @Option(name = "--delay-criterion", description = Help.DELAY_CRITERION)
    @Completion(DelayCriteriaCompleter.class)
    String delayCriterion;

    @Option(name = "--rate", description = Help.RATE)
    String rate;

    protected Request request() {
        return Request.parse(given(RequestCommand.class));
    }
}
