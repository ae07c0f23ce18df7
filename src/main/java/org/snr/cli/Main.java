package org.snr.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.concurrent.CancellationException;
import org.snr.engine.host.EngineException;
import org.snr.network.BadInputException;
import org.snr.placement.NoPlacementException;
import org.snr.placement.planner.Planner;

/** Finds the command, runs it, and turns a failure into one line and an exit code. */
public final class Main {
    private static final int FAILED = 1;
    private static final int BAD_INPUT = 2;
    private static final int NO_PLACEMENT = 3;
    private static final int INTERRUPTED = 130;

    private static final List<Command> COMMANDS = List.of(
            new PlaceCommand(),
            new ScoreCommand(),
            new CompareCommand(),
            new TradeoffsCommand(),
            new EvaluateCommand(),
            new GenerateCommand(),
            new MeasureCommand(),
            new NetworkCommand(),
            new ConvertCommand(),
            new DeployCommand(),
            new StatusCommand(),
            new StopCommand(),
            new ScheduleCommand());

    private Main() {}

    public static void main(String[] arguments) {
        Console console = new Console(
                new PrintWriter(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8),
                new PrintWriter(System.err, false, StandardCharsets.UTF_8));
        Runtime.getRuntime().addShutdownHook(new Thread(console::interrupt));
        System.exit(run(List.of(arguments), console));
    }

    /** Returns the exit code. */
    static int run(List<String> arguments, Console console) {
        try {
            dispatch(arguments, console);
            // A full disk, or a reader that has gone, as head does.
            return console.out().checkError() ? fail(console, FAILED, "the output was cut short") : 0;
        } catch (BadInputException | InvalidPathException e) {
            return fail(console, BAD_INPUT, e.getMessage());
        } catch (NoPlacementException e) {
            return fail(console, NO_PLACEMENT, e.getMessage());
        } catch (InterruptedException | CancellationException e) {
            return fail(console, INTERRUPTED, "interrupted");
        } catch (IOException | UncheckedIOException | ServiceConfigurationError e) {
            return fail(console, FAILED, Objects.toString(e.getMessage(), e.toString()));
        } catch (EngineException e) {
            // The end of a log may follow the cause.
            e.getMessage().lines().forEach(console::note);
            return FAILED;
        } catch (OutOfMemoryError e) {
            return fail(console, FAILED, "out of memory; give Java more, as in SNR_JAVA_OPTS=-Xmx8g");
        } finally {
            console.finish();
        }
    }

    private static int fail(Console console, int code, String message) {
        console.note(message);
        return code;
    }

    private static void dispatch(List<String> arguments, Console console)
            throws IOException, InterruptedException, EngineException {
        if (arguments.isEmpty()) {
            console.print(Help.overview(COMMANDS));
            throw new BadInputException("name a command");
        }
        String first = arguments.get(0);
        List<String> rest = arguments.subList(1, arguments.size());
        if (List.of("--help", "-h", "help").contains(first)) {
            console.print(
                    rest.isEmpty()
                            ? Help.overview(COMMANDS)
                            : command(rest.get(0)).usage().help());
        } else if (first.equals("--version")) {
            console.print(List.of(
                    "snr " + Objects.toString(Main.class.getPackage().getImplementationVersion(), "(not packaged)")));
        } else if (first.equals("completion")) {
            console.print(Help.completion(COMMANDS, Planner.installed().strategyNames()));
        } else if (rest.contains("--help") || rest.contains("-h")) {
            console.print(command(first).usage().help());
        } else {
            Command command = command(first);
            command.run(new Invocation(command.usage().parse(rest), console));
        }
    }

    private static Command command(String name) {
        return COMMANDS.stream()
                .filter(command -> command.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException("unknown command " + name + "; snr --help lists them"));
    }
}
