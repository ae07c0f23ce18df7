package org.snr.engine.graph;

import static org.snr.option.ValueType.verbatim;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.snr.engine.spec.Job;
import org.snr.network.BadInputException;
import org.snr.option.Decimals;
import org.snr.option.OptionValues;
import org.snr.option.Parameter;
import org.snr.option.ValueType;
import org.snr.placement.Option;
import org.snr.spanedge.ScheduleOptions;
import org.snr.view.OutputFile;

/** What only a job's owner knows: where its data arises and must arrive, how much there is, and where it may go. */
public final class GraphOptions {
    public static final String READS = "reads";
    /** No option of the order: it names a file on the machine that runs the command. */
    public static final String SAVE_JOB = "save-job";

    public static final String SAVE_JOB_HELP = "With --reads: write the job's graph as a job file for schedule";

    static final String WRITES = "writes";
    static final String RATE = "source-rate";
    static final String RATIO = "ratio";
    static final String STAY_WITHIN = "stay-within";
    static final String EXPORTABLE = "exportable";
    static final String STATE_AT = "state-at";
    static final String ALL_AT = "all-at";

    private static final List<Parameter> OWN = List.of(
            new Parameter(
                    READS,
                    verbatim("SOURCE=SITE", true),
                    "Run a Flink job by its graph, with this source at this site; repeat for each source"),
            new Parameter(WRITES, verbatim("SINK=SITE", true), "The site of a sink; repeat for each"),
            new Parameter(RATE, verbatim("SOURCE=MBPS", true), "What a source yields, in Mbit/s"),
            new Parameter(RATIO, verbatim("OPERATOR=RATIO", true), "Bytes out over bytes in, in place of the guess"),
            new Parameter(
                    STAY_WITHIN,
                    verbatim("SOURCE=LABEL=VALUE", true),
                    "Keep a source's data, and all that is made from it, on sites with this label"),
            new Parameter(EXPORTABLE, verbatim("OPERATOR", true), "Its output is free of --stay-within"),
            new Parameter(STATE_AT, ValueType.name("SITE"), "With --stay-within: where the checkpoints are stored"),
            new Parameter(
                    ALL_AT, ValueType.name("SITE"), "Run all but the sources and sinks at this site, for comparison"));

    /** Of the options that {@code schedule} has, those for a score do not apply. */
    private static final List<Parameter> SCHEDULING = ScheduleOptions.TABLE.stream()
            .filter(row -> !List.of("weights", "strategy", "hubs").contains(row.key))
            .collect(Collectors.toList());

    /** The options beyond those of a placement's request. */
    public static final List<Parameter> TABLE = Parameter.join(
            OWN,
            SCHEDULING.stream()
                    .filter(row -> !Parameter.keys(Option.TABLE).contains(row.key))
                    .collect(Collectors.toList()));

    final ScheduleOptions scheduling;

    private final OptionValues values;

    /**
     * Empty without {@code --reads}. It refuses each option that only the other way to place a job would use.
     *
     * @param given of a table that has the request's rows and these
     */
    public static Optional<GraphOptions> ifAsked(OptionValues given, Job job) {
        boolean asked = !given.all(READS).isEmpty();
        for (String key : given.toMap().keySet()) {
            if (!asked && Parameter.keys(TABLE).contains(key)) {
                throw new BadInputException("--" + key + " needs --" + READS);
            } else if (asked
                    && Parameter.keys(Option.TABLE).contains(key)
                    && !Parameter.keys(SCHEDULING).contains(key)) {
                throw new BadInputException("--" + key + " does not go with --" + READS
                        + ", under which the job's graph decides the sites and their slots");
            }
        }
        if (asked && job.jar().isEmpty()) {
            throw new BadInputException("--" + READS + " needs --" + Job.JOB);
        }
        return asked ? Optional.of(new GraphOptions(given)) : Optional.empty();
    }

    /** The file that {@code --save-job} names, checked before anything is done. */
    public static Optional<OutputFile> jobFile(Optional<String> named, Optional<GraphOptions> graph) {
        if (named.isPresent() && graph.isEmpty()) {
            throw new BadInputException("--" + SAVE_JOB + " needs --" + READS);
        }
        return named.map(file -> new OutputFile(SAVE_JOB, file, "json"));
    }

    private GraphOptions(OptionValues given) {
        values = given.select(OWN);
        scheduling = new ScheduleOptions(given.select(SCHEDULING).toMap());
        List.of(READS, WRITES, STAY_WITHIN).forEach(this::pairs);
        List.of(RATE, RATIO).forEach(this::amounts);
        for (String key : List.of(EXPORTABLE, STATE_AT)) {
            if (!values.all(key).isEmpty() && values.all(STAY_WITHIN).isEmpty()) {
                throw new BadInputException("--" + key + " needs --" + STAY_WITHIN);
            }
        }
    }

    /** The values of an option such as {@code --reads}, by the name before the first equals sign. */
    Map<String, String> pairs(String key) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String text : values.all(key)) {
            String[] parts = text.split("=", 2);
            if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                String form = OWN.get(Parameter.keys(OWN).indexOf(key)).type.metavar;
                throw new BadInputException("--" + key + " " + text + " is not " + form);
            } else if (pairs.put(parts[0].strip(), parts[1].strip()) != null) {
                throw new BadInputException("--" + key + " names " + parts[0] + " twice");
            }
        }
        return pairs;
    }

    Map<String, Double> amounts(String key) {
        Map<String, Double> amounts = new LinkedHashMap<>();
        pairs(key).forEach((name, text) -> {
            amounts.put(name, Decimals.parse("--" + key + " " + name, text));
            if (!(amounts.get(name) > 0)) {
                throw new BadInputException("--" + key + " " + name + "=" + text + " must be above zero");
            }
        });
        return amounts;
    }

    /** The sites of the sinks and then of the sources, as they were typed. */
    public List<String> sites() {
        List<String> sites = new ArrayList<>(pairs(WRITES).values());
        sites.addAll(pairs(READS).values());
        return sites;
    }

    List<String> exportable() {
        return values.all(EXPORTABLE);
    }

    Optional<String> allAt() {
        return values.text(ALL_AT);
    }

    Optional<String> stateAt() {
        return values.text(STATE_AT);
    }
}
