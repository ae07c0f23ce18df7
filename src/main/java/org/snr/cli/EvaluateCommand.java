package org.snr.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Option;
import org.snr.placement.Request;
import org.snr.topology.table.Cells;
import org.snr.view.Usage;

/** Reruns the paper's evaluation of placements on any networks. */
final class EvaluateCommand implements Command {
    private static final List<Option> PASSED_ON = List.of(Option.WEIGHTS, Option.ROUTING, Option.TIME_LIMIT);

    @Override
    public Usage usage() {
        return new Usage(
                "snr evaluate",
                "TOPOLOGY|FOLDER...",
                "Set the strategies side by side on many networks, as the SNR paper does",
                SharedOptions.forTopology(
                        Usage.option("workers", "K,K,...", "The numbers of workers (default 4,5,6,7,8)"),
                        Usage.option(
                                "weights",
                                Option.WEIGHTS.metavar(),
                                "Default: all three alike where every link has them, and else delay alone"),
                        Usage.option("routing", Option.ROUTING.metavar(), Option.ROUTING.help()),
                        Usage.option("time-limit", Option.TIME_LIMIT.metavar(), "For each search (default 10)"),
                        Usage.option("out", "FOLDER", "Also write every placement as CSV, and the plots")));
    }

    @Override
    public void run(Invocation call) throws IOException {
        List<Integer> counts = Stream.of(
                        call.value("workers").orElse("4,5,6,7,8").split(",", -1))
                .map(text -> Request.parse(Map.of("workers", List.of(text)))
                        .workers()
                        .orElseThrow(() -> new BadInputException("--workers holds an empty number")))
                .distinct()
                .sorted()
                .collect(Collectors.toList());
        Request base =
                Request.parse(call.values(PASSED_ON.stream().map(Option::key).collect(Collectors.toList())));
        List<Path> files = files(call.operands(1, Integer.MAX_VALUE));
        // A file that cannot be read, or a folder that cannot be made, shows before the long part begins.
        List<Network> networks =
                files.stream().map(Path::toString).map(call::network).collect(Collectors.toList());
        Path out = call.value("out").map(Path::of).orElse(null);
        if (out != null) {
            Files.createDirectories(out);
        }
        boolean namesDiffer = files.stream().map(Path::getFileName).distinct().count() == files.size();
        Evaluation evaluation = new Evaluation(call.planner(), base, counts);
        List<Trial> trials = new ArrayList<>();
        long notedAt = System.nanoTime();
        for (int i = 0; i < files.size(); i++) {
            String name = (namesDiffer ? files.get(i).getFileName() : files.get(i)).toString();
            if (System.nanoTime() - notedAt > 1e9) {
                call.note("network " + (i + 1) + " of " + files.size() + ": " + name);
                notedAt = System.nanoTime();
            }
            trials.addAll(evaluation.run(name, networks.get(i)));
        }
        EvaluationReport report = new EvaluationReport(trials, counts);
        if (out != null) {
            save(trials, report, out);
        }
        if (report.isEmpty()) {
            throw new NoPlacementException(
                    "on no network does every strategy find a placement; --out gives the reasons");
        }
        call.print(report.lines());
    }

    /** Of a folder, the files that are named like topologies. */
    private static List<Path> files(List<String> operands) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String operand : operands) {
            if (!Files.isDirectory(Path.of(operand))) {
                files.add(Path.of(operand));
                continue;
            }
            try (Stream<Path> inside = Files.list(Path.of(operand))) {
                List<Path> found = inside.filter(file ->
                                file.toString().toLowerCase(Locale.ROOT).matches(".*\\.(graphml|gml|json|csv|tsv)"))
                        .sorted()
                        .collect(Collectors.toList());
                if (found.isEmpty()) {
                    throw new BadInputException(operand + " holds no .graphml, .gml, .json, .csv or .tsv file");
                }
                files.addAll(found);
            }
        }
        return files;
    }

    private static void save(List<Trial> trials, EvaluationReport report, Path folder) throws IOException {
        try (Writer csv = Files.newBufferedWriter(folder.resolve("placements.csv"))) {
            Cells table = new Cells(csv, ',');
            table.row(Trial.HEADINGS);
            trials.forEach(trial -> table.row(trial.cells()));
            table.flush();
        }
        Files.writeString(folder.resolve("means.svg"), report.overNetworks().toSvg());
        if (report.showsEachNetwork()) {
            Files.writeString(
                    folder.resolve("networks.svg"), report.eachNetwork().toSvg());
        }
    }
}
