package org.snr.cli;

import java.io.IOException;
import org.snr.engine.host.EngineException;
import org.snr.view.Usage;

/** One thing that {@code snr} can do. To fail, throw: {@link Main} prints the message and picks the exit code. */
interface Command {
    /** Its name starts with the program's, as in {@code snr place}. */
    Usage usage();

    void run(Invocation call) throws IOException, InterruptedException, EngineException;

    default String name() {
        return usage().name().substring("snr ".length());
    }
}
