package org.snr.engine;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.snr.network.BadInputException;

/** What to run on a placement's workers, and with which engine settings. Without {@code --job} nothing is submitted. */
public final class Job {
    public static final String JOB = "job";
    public static final String JOB_CLASS = "job-class";
    public static final String JOB_ARG = "job-arg";
    public static final String SET = "set";
    public static final List<String> KEYS = List.of(JOB, JOB_CLASS, JOB_ARG, SET);

    public static final String JOB_HELP = "The jar to run, in the cluster's folder of jobs";
    public static final String JOB_CLASS_HELP = "The job's main class, if the jar's manifest names none";
    public static final String JOB_ARG_HELP = "An argument for the job; repeat for more";
    public static final String SET_HELP =
            "An engine setting as KEY=VALUE, over those sized for the WAN; repeat for more";

    public static final Job NONE = parse(Map.of());

    private final Map<String, List<String>> options;
    private final Map<String, String> settings = new TreeMap<>();

    private Job(Map<String, List<String>> options) {
        this.options = Collections.unmodifiableMap(options);
        for (String setting : options.getOrDefault(SET, List.of())) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) {
                throw new BadInputException("--set takes KEY=VALUE, and one value has no =");
            }
            checkSetting(parts[0], parts[1]);
            settings.put(parts[0], parts[1]);
        }
    }

    /** Checks options whose keys are {@link #KEYS}. */
    public static Job parse(Map<String, List<String>> given) {
        for (String key : given.keySet()) {
            if (!KEYS.contains(key)) {
                throw new BadInputException("unknown option --" + key + "; a job takes " + KEYS);
            }
        }
        Map<String, List<String>> options = new LinkedHashMap<>();
        for (String key : KEYS) {
            List<String> values = List.copyOf(given.getOrDefault(key, List.of()));
            if (values.size() > 1 && !isRepeatable(key)) {
                throw new BadInputException("--" + key + " is given " + values.size() + " times; it takes one value");
            }
            if (values.stream().anyMatch(value -> value.indexOf('\0') >= 0)) {
                throw new BadInputException("--" + key + " holds a NUL character, which no program can be given");
            }
            if (!values.isEmpty()) {
                options.put(key, values);
            }
        }
        for (String key : List.of(JOB_CLASS, JOB_ARG)) {
            if (options.containsKey(key) && !options.containsKey(JOB)) {
                throw new BadInputException("--" + key + " needs --job");
            }
        }
        Job job = new Job(options);
        job.arguments().forEach(Secrets::refuseArgument);
        if (!job.mainClass().orElse("Main").matches("\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}.]*")) {
            throw new BadInputException("--job-class " + job.mainClass().orElseThrow() + " is no Java class name");
        }
        return job;
    }

    public static boolean isRepeatable(String key) {
        return key.equals(JOB_ARG) || key.equals(SET);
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
        return options;
    }

    public Optional<String> jar() {
        return options.getOrDefault(JOB, List.of()).stream().findFirst();
    }

    public Optional<String> mainClass() {
        return options.getOrDefault(JOB_CLASS, List.of()).stream().findFirst();
    }

    public List<String> arguments() {
        return options.getOrDefault(JOB_ARG, List.of());
    }

    public Map<String, String> settings() {
        return Collections.unmodifiableMap(settings);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Job && options.equals(((Job) other).options);
    }

    @Override
    public int hashCode() {
        return options.hashCode();
    }

    @Override
    public String toString() {
        return jar().orElse("none");
    }
}
