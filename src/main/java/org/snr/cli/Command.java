package org.snr.cli;

import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.engine.EngineException;

/** One thing that {@code snr} can do. To fail, throw: {@link Main} prints the message and picks the exit code. */
interface Command {
    String name();

    /** What follows the name, such as {@code TOPOLOGY --workers K}. */
    String usage();

    /** One line for the list of commands. */
    String summary();

    /** Every command also has {@code --help}. */
    List<Option> options();

    void run(Invocation call) throws IOException, InterruptedException, EngineException;

    /** An option that takes a value. Whether it may be repeated depends on how the command reads it. */
    static Option option(String key, String metavar, String help) {
        return Option.builder()
                .longOpt(key)
                .hasArg()
                .argName(metavar)
                .desc(help)
                .get();
    }

    static Option flag(String key, String help) {
        return Option.builder().longOpt(key).desc(help).get();
    }
}
