package org.snr.onos.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Session;
import org.snr.network.Criterion;
import org.snr.network.Node;
import org.snr.onos.NamedPlacement;
import org.snr.onos.PlacementService;
import org.snr.view.Usage;

/** Completes one command's name, its options, and their values from what the controller knows now. */
final class Completion implements Completer {
    private final Usage usage;
    private final Supplier<PlacementService> service;

    Completion(Usage usage, Supplier<PlacementService> service) {
        this.usage = usage;
        this.service = service;
    }

    @Override
    public int complete(Session session, CommandLine line, List<String> candidates) {
        String word = Optional.ofNullable(line.getCursorArgument()).orElse("");
        // In a list, only the part after the last comma is open.
        String done = word.substring(0, word.lastIndexOf(',') + 1);
        choices(line.getArguments(), line.getCursorArgumentIndex(), word)
                .map(choice -> done + choice)
                .filter(choice -> choice.startsWith(word))
                .distinct()
                .forEach(choice -> candidates.add(choice + " "));
        return candidates.isEmpty() ? -1 : line.getBufferPosition() - line.getArgumentPosition();
    }

    private Stream<?> choices(String[] words, int index, String word) {
        List<String> names = List.of(usage.name(), "onos:" + usage.name());
        if (index == 0) {
            return names.stream();
        }
        if (!names.contains(words[0])) {
            return Stream.empty();
        }
        Optional<Option> open = usage.options().stream()
                .filter(option -> option.hasArg() && words[index - 1].equals("--" + option.getLongOpt()))
                .findAny();
        if (open.isPresent()) {
            return values(open.get());
        }
        if (usage.operands().contains("NAME") && !word.startsWith("-")) {
            return service.get().placements().stream().map(NamedPlacement::name);
        }
        if (usage.operands().contains("SITE") && !word.startsWith("-")) {
            return sites();
        }
        return Stream.concat(usage.options().stream().map(option -> "--" + option.getLongOpt()), Stream.of("--help"));
    }

    private Stream<?> values(Option option) {
        String takes = option.getArgName();
        if (takes.contains("|")) {
            return Stream.of(takes.split("\\|"));
        }
        switch (option.getLongOpt()) {
            case "strategy":
                return service.get().strategies().stream();
            case "cluster":
                return service.get().clusters().stream();
            case "weights":
                return Stream.of(Criterion.values()).map(criterion -> criterion + "=1");
            case "within":
                return service.get().network().nodes().stream().flatMap(node -> node.labels().entrySet().stream());
            default:
                return takes.equals("SITES") || takes.equals("NODES") ? sites() : Stream.empty();
        }
    }

    private Stream<String> sites() {
        return service.get().network().sites().stream().map(Node::id);
    }
}
