package org.snr.view;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.spanedge.ScheduleOptions;

/** How a schedule is asked for, in a shell and in ONOS's console. */
public final class ScheduleUsage {
    public static final String SUMMARY = "Plan a stream graph's local tasks on spokes and its global tasks on hubs";

    private ScheduleUsage() {}

    /** Those that {@link ScheduleOptions} reads. */
    public static List<Option> options() {
        List<Option> options = new ArrayList<>();
        options.add(
                Usage.option(ScheduleOptions.HUBS, "SITES", "The central sites, in place of those labelled tier=hub"));
        for (org.snr.placement.Option shared : ScheduleOptions.SHARED) {
            switch (shared) {
                case STRATEGY:
                    options.add(Usage.option(
                            shared.key(),
                            "optimal|closest",
                            "All global groups together (default), or the paper's closest hub for each"));
                    break;
                case TIME_LIMIT:
                    options.add(Usage.option(
                            shared.key(),
                            shared.metavar(),
                            "Search this long for a proof (default: a short, fixed effort)"));
                    break;
                default:
                    options.add(Usage.option(shared.key(), shared.metavar(), shared.help()));
            }
        }
        return options;
    }
}
