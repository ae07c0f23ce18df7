package org.snr.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.snr.view.Usage;

/** The list of commands and shell completion, both made from the commands' own descriptions. */
final class Help {
    private static final int COMMAND_WIDTH = 14;

    private Help() {}

    static List<String> overview(List<Command> commands) {
        List<String> lines = new ArrayList<>(List.of(
                "SNR chooses where a stream processor's workers should run in a WAN, and the routes between them.",
                "",
                "Usage: snr COMMAND [ARGUMENTS]",
                ""));
        commands.forEach(command -> lines.addAll(
                Usage.entry(command.name(), COMMAND_WIDTH, command.usage().summary())));
        lines.addAll(Usage.entry(
                "demo", COMMAND_WIDTH, "In a checkout: boot a controller and an example WAN, and place workers on it"));
        lines.addAll(Usage.entry(
                "completion", COMMAND_WIDTH, "Print completion for bash and zsh: eval \"$(snr completion)\""));
        lines.addAll(List.of(
                "",
                "A TOPOLOGY is a list of links or a latency matrix (CSV, Markdown or JSON), GraphML, GML, or JSON from ONOS.",
                "Exit codes: 0 an answer, 1 a failure, 2 bad input, 3 no placement meets the request.",
                "snr COMMAND --help lists a command's options, and snr --version gives the version."));
        return lines;
    }

    /** Where it offers no word, the shell completes a file's name. */
    static List<String> completion(List<Command> commands, List<String> strategies) {
        List<String> lines = new ArrayList<>(List.of(
                "[ -z \"${ZSH_VERSION:-}\" ] || { autoload -U +X bashcompinit && bashcompinit; }",
                "_snr() {",
                "  local words='' word=${COMP_WORDS[COMP_CWORD]}",
                "  case \"$COMP_CWORD ${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD-1]} $word\" in",
                offer(
                        "'1 '*",
                        commands.stream().map(Command::name).collect(Collectors.joining(" "))
                                + " demo completion --help --version"),
                offer(
                        "*' --strategy '*",
                        strategies.stream()
                                .filter(name -> name.matches("[\\w.-]+"))
                                .collect(Collectors.joining(" ")))));
        commands.stream()
                .flatMap(command -> command.usage().options().stream())
                .filter(option -> option.hasArg() && option.getArgName().contains("|"))
                .map(option -> offer(
                        "*' --" + option.getLongOpt() + " '*",
                        option.getArgName().replace('|', ' ')))
                .distinct()
                .forEach(lines::add);
        for (Command command : commands) {
            String options = command.usage().options().stream()
                    .map(option -> "--" + option.getLongOpt())
                    .collect(Collectors.joining(" "));
            lines.add(offer("*' " + command.name() + " '*' -'*", options + " --help"));
        }
        lines.addAll(List.of(
                "  esac",
                "  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))",
                "}",
                "complete -o default -F _snr snr"));
        return lines;
    }

    private static String offer(String pattern, String words) {
        return "    " + pattern + ") words='" + words + "' ;;";
    }
}
