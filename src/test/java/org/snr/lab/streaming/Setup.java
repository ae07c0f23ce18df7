package org.snr.lab.streaming;

import java.util.List;
import org.snr.lab.engines.Engine;
import org.snr.network.BadInputException;

/** One of the things compared: a placement strategy, with or without the WAN settings and encryption. */
final class Setup {
    private static final String WAN = "+wan";
    private static final String OPEN = "+open";
    private static final String ONE_SITE = "one-site";

    private final String name;
    private final String strategy;

    Setup(String name) {
        this.name = name;
        strategy = name.replaceFirst("(\\+wan)?(\\+open)?$", "");
        if (!List.of("default", "snr", "optimal", ONE_SITE).contains(strategy)) {
            throw new BadInputException("--strategies " + name + " is none of default, snr, optimal, one-site");
        }
    }

    boolean hasWanSettings() {
        return name.contains(WAN);
    }

    boolean isOpen() {
        return name.endsWith(OPEN);
    }

    /** The words of the request. One site gets the slots of all the workers. */
    List<String> request(Experiment experiment, Engine engine) {
        boolean alone = strategy.equals(ONE_SITE);
        // A Storm slot is a process, which runs any number of tasks.
        int slots = (engine == Engine.STORM ? 1 : experiment.slots) * (alone ? experiment.workers : 1);
        return List.of(
                "--strategy=" + (alone ? "default" : strategy),
                "--workers=" + (alone ? 1 : experiment.workers),
                "--slots-per-worker=" + slots,
                "--weights=" + experiment.weights.replace(" ", ""));
    }

    @Override
    public String toString() {
        return name;
    }
}
