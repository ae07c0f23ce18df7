package org.snr.onos.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;
import org.apache.karaf.shell.api.console.Command;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Parser;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.CommandException;
import org.onlab.osgi.DefaultServiceDirectory;
import org.snr.network.BadInputException;
import org.snr.onos.PlacementService;
import org.snr.onos.RefusedException;
import org.snr.placement.NoPlacementException;
import org.snr.view.Text;
import org.snr.view.Usage;

/**
 * A console command that is parsed as {@code bin/snr} is, and fails with one line and a failing exit status. Karaf's
 * annotated actions will not do, because they take no option after a name.
 */
final class SnrCommand implements Command {
    private final Usage usage;
    private final Consumer<Call> action;

    /** Every command also has {@code --json} and {@code --help}. */
    SnrCommand(String name, String operands, String summary, List<Option> options, Consumer<Call> action) {
        List<Option> all = new ArrayList<>(options);
        all.add(Usage.JSON);
        usage = new Usage(name, operands, summary, all);
        this.action = action;
    }

    static PlacementService service() {
        return DefaultServiceDirectory.getService(PlacementService.class);
    }

    @Override
    public Object execute(Session session, List<Object> arguments) throws CommandException {
        List<String> words = arguments.stream().map(String::valueOf).collect(Collectors.toList());
        try {
            if (words.contains("--help")) {
                usage.help().forEach(System.out::println);
            } else {
                action.accept(new Call(usage.parse(words), service()));
            }
            return null;
        } catch (BadInputException | NoPlacementException | RefusedException | CancellationException e) {
            // An engine's failure is followed by the end of its log.
            throw new CommandException(
                    e.getMessage().lines().map(Text::harmless).collect(Collectors.joining("\n")));
        }
    }

    @Override
    public String getScope() {
        return "onos";
    }

    @Override
    public String getName() {
        return usage.name();
    }

    @Override
    public String getDescription() {
        return usage.summary();
    }

    @Override
    public Completer getCompleter(boolean scoped) {
        return new Completion(usage, SnrCommand::service);
    }

    @Override
    public Parser getParser() {
        return null;
    }
}
