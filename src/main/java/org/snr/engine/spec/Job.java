package org.snr.engine.spec;

import static org.snr.option.ValueType.verbatim;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.snr.network.BadInputException;
import org.snr.option.OptionValues;
import org.snr.option.Parameter;

/** What to run on a placement's workers, and with which engine settings. Without {@code --job} nothing is submitted. */
public final class Job {
    public static final String JOB = "job";
    public static final String JOB_CLASS = "job-class";
    public static final String JOB_ARG = "job-arg";
    public static final String JOB_LIB = "job-lib";
    public static final String SET = "set";
    public static final String RESUME = "resume";

    public static final List<Parameter> TABLE = List.of(
            new Parameter(
                    JOB,
                    verbatim("FILE", false),
                    "The jar or SQL script to run; in the cluster's folder of jobs, if it names one"),
            new Parameter(
                    JOB_CLASS, verbatim("CLASS", false), "The job's main class, if the jar's manifest names none"),
            new Parameter(JOB_ARG, verbatim("TEXT", true), "An argument for the job; repeat for more"),
            new Parameter(
                    JOB_LIB, verbatim("JAR", true), "A connector or functions for an SQL script; repeat for more"),
            new Parameter(
                    SET,
                    verbatim("KEY=VALUE", true),
                    "An engine setting as KEY=VALUE, over those sized for the WAN; repeat for more"),
            new Parameter(
                    RESUME,
                    verbatim("URI", false),
                    "The saved state that the job starts from, as its removal printed it"));
    public static final List<String> KEYS = List.copyOf(Parameter.keys(TABLE));

    public static final Job NONE = parse(Map.of());

    private final OptionValues options;
    private final Map<String, String> settings = new TreeMap<>();

    /** Takes its own options from those of a larger table. */
    public Job(OptionValues given) {
        options = given.select(TABLE);
        for (String key : List.of(JOB_CLASS, JOB_ARG, RESUME)) {
            if (!options.all(key).isEmpty() && jar().isEmpty()) {
                throw new BadInputException("--" + key + " needs --job");
            }
        }
        if (isScript() && (mainClass().isPresent() || !arguments().isEmpty())) {
            throw new BadInputException("an SQL script takes neither --" + JOB_CLASS + " nor --" + JOB_ARG);
        }
        if (!isScript() && !libraries().isEmpty()) {
            throw new BadInputException("--" + JOB_LIB + " is for an SQL script; a jar holds its own libraries");
        }
        for (String setting : options.all(SET)) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) {
                throw new BadInputException("--set takes KEY=VALUE, and one value has no =");
            }
            checkSetting(parts[0], parts[1]);
            settings.put(parts[0], parts[1]);
        }
        arguments().forEach(Secrets::refuseArgument);
        resume().ifPresent(state -> {
            Secrets.refuse(RESUME, state);
            if (!state.matches("[a-z][a-z0-9+.-]*:/\\P{Cc}+")) {
                throw new BadInputException(
                        "--resume takes a URI that every site can read, such as s3://bucket/savepoint-1");
            }
        });
        if (!mainClass().orElse("Main").matches("\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}.]*")) {
            throw new BadInputException("--job-class " + mainClass().orElseThrow() + " is no Java class name");
        }
    }

    public static Job parse(Map<String, List<String>> given) {
        return new Job(OptionValues.parse(TABLE, given, "unknown option --%s; a job takes %s"));
    }

    public static void checkSetting(String key, String value) {
        if (!key.matches("\\w[\\w.-]*")) {
            throw new BadInputException("\"" + key + "\" is no setting's name: use letters, digits, dots and dashes");
        }
        if (value.chars().anyMatch(Character::isISOControl)) {
            throw new BadInputException("the setting " + key + " must be one line of text");
        }
        Secrets.refuse(key, value);
    }

    public Map<String, List<String>> toOptions() {
        return options.toMap();
    }

    public Optional<String> jar() {
        return options.text(JOB);
    }

    public boolean isScript() {
        return jar().filter(file -> file.toLowerCase(Locale.ROOT).endsWith(".sql"))
                .isPresent();
    }

    /** The jars that go with a script. */
    public List<String> libraries() {
        return options.all(JOB_LIB);
    }

    public Optional<String> mainClass() {
        return options.text(JOB_CLASS);
    }

    public Optional<String> resume() {
        return options.text(RESUME);
    }

    public List<String> arguments() {
        return options.all(JOB_ARG);
    }

    public Map<String, String> settings() {
        return Collections.unmodifiableMap(settings);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Job && toOptions().equals(((Job) other).toOptions());
    }

    @Override
    public int hashCode() {
        return toOptions().hashCode();
    }

    @Override
    public String toString() {
        return jar().orElse("none");
    }
}
