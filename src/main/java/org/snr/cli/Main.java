package org.snr.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.snr.network.BadInputException;
import org.snr.view.Text;

/** Finds the command, runs it, and turns a failure into one line and an exit code. */
public final class Main {
    private static final List<Command> COMMANDS = List.of(new ConvertCommand());

    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        PrintWriter out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        try {
            Command command = COMMANDS.stream()
                    .filter(known -> arguments.length > 0 && known.name().equals(arguments[0]))
                    .findAny()
                    .orElseThrow(() -> new BadInputException("unknown command"));
            Options options = new Options();
            command.options().forEach(options::addOption);
            command.run(new Invocation(
                    command,
                    new DefaultParser().parse(options, Arrays.copyOfRange(arguments, 1, arguments.length)),
                    out,
                    err));
        } catch (BadInputException | ParseException e) {
            err.println("snr: " + Text.harmless(e.getMessage()));
            System.exit(2);
        }
    }
}
