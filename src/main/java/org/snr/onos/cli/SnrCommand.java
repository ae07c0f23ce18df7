package org.snr.onos.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.support.CommandException;
import org.onosproject.cli.AbstractShellCommand;
import org.snr.format.Json;
import org.snr.network.BadInputException;
import org.snr.onos.Answer;
import org.snr.onos.PlacementService;
import org.snr.onos.RefusedException;
import org.snr.onos.store.StatusJson;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Search;
import org.snr.view.Text;

/** A command that answers in text or JSON, and fails with one line and a failing exit status. */
public abstract class SnrCommand extends AbstractShellCommand {
    protected abstract void run(PlacementService service);

    @Override
    protected final void doExecute() throws CommandException {
        try {
            run(get(PlacementService.class));
        } catch (BadInputException | NoPlacementException | RefusedException | CancellationException e) {
            throw new CommandException(
                    e.getMessage().lines().map(Text::harmless).collect(Collectors.joining(System.lineSeparator())));
        }
    }

    protected void answer(Supplier<? extends JsonNode> json, Supplier<List<String>> lines) {
        print("%s", outputJson() ? Json.print(json.get()) : String.join(System.lineSeparator(), lines.get()));
    }

    /** Shows what came of a change and, unless told not to wait, follows the cluster until it has caught up. */
    protected void report(PlacementService service, Answer planned, boolean wait, boolean allRoutes) {
        if (!outputJson()) {
            StatusText.answer(planned, service, allRoutes).forEach(this::progress);
        }
        Answer last = wait ? service.awaitMaster(planned, this::progress) : planned;
        if (outputJson()) {
            print("%s", Json.print(StatusJson.write(last, service)));
        }
    }

    /** A search that says how far it is. Ctrl-C interrupts the thread, which cancels it. */
    protected Search search() {
        return new Search(progress -> progress(progress.toString()));
    }

    /** Some SSH clients mix standard error into the output, so JSON comes alone. */
    protected void progress(String line) {
        if (!outputJson()) {
            print("%s", Text.harmless(line));
        }
    }

    /** The text options that one class declares, by their keys. */
    protected Map<String, List<String>> given(Class<?> type) {
        Map<String, List<String>> options = new HashMap<>();
        for (Field field : type.getDeclaredFields()) {
            Option option = field.getAnnotation(Option.class);
            Object value = option == null ? null : valueOf(field);
            if (value instanceof String || value instanceof String[]) {
                options.put(
                        option.name().substring("--".length()),
                        value instanceof String ? List.of((String) value) : List.of((String[]) value));
            }
        }
        return options;
    }

    private Object valueOf(Field field) {
        try {
            return field.get(this);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("option fields must be visible in this package", e);
        }
    }
}
