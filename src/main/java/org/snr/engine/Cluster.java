package org.snr.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.snr.json.JsonFields;
import org.snr.network.BadInputException;

/**
 * The operator's description of a stream processor: a webhook, an engine that SNR starts over SSH, or an engine that is
 * running already, which is one with a {@code url}. It holds the paths of keys, never keys.
 */
public final class Cluster {
    /** The protocol that the master speaks. */
    public enum Kind {
        WEBHOOK(),
        FLINK("api", "rpc", "blob", "worker", "data"),
        SPARK("api", "rpc", "worker", "workerUi"),
        STORM("api", "zookeeper", "supervisor", "slots");

        private final String[] ports;

        Kind(String... ports) {
            this.ports = ports;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final int LAST_PORT = 65535;
    private static final String PATH = "/\\P{Cc}*";
    private static final String HOST = "\\w[\\w.:-]*";
    static final String IPV4 = "((25[0-5]|2[0-4]\\d|1?\\d?\\d)\\.){3}(25[0-5]|2[0-4]\\d|1?\\d?\\d)";

    private final String name;
    private final ObjectNode json;
    private final JsonFields config;
    private final Kind kind;
    private final URI url;
    private final Duration timeout;
    private final Map<String, String> settings = new TreeMap<>();

    private Cluster(String name, ObjectNode json) {
        this.name = name;
        this.json = json;
        config = new JsonFields(JsonFields.Wording.WITHOUT_VALUES, "cluster " + name, json);
        String kinds = "webhook, flink, spark or storm";
        kind = Kind.valueOf(config.text("kind", "(?i)webhook|flink|spark|storm", kinds)
                .orElseThrow(() -> config.error("kind is missing: say " + kinds))
                .toUpperCase(Locale.ROOT));
        url = config.text("url").map(this::parseUrl).orElse(null);
        timeout = Duration.ofSeconds(config.whole("timeoutSeconds", 1, 86_400).orElse(kind == Kind.WEBHOOK ? 10 : 180));
        if (kind == Kind.WEBHOOK) {
            config.allowing("kind", "url", "tokenFile", "timeoutSeconds").text("tokenFile", PATH, "an absolute path");
            config.text("url").orElseThrow(() -> config.error("url is missing"));
        } else {
            checkEngine();
        }
    }

    /** Checks a cluster's configuration whole, and throws {@link BadInputException} at its first fault. */
    public static Cluster parse(String name, JsonNode config) {
        if (config == null || !config.isObject()) {
            throw new BadInputException("cluster " + name + " must be an object with a kind");
        }
        return new Cluster(name, config.deepCopy());
    }

    private URI parseUrl(String text) {
        String scheme = kind == Kind.STORM ? "thrift" : "https?";
        String wanted = "must be like " + (kind == Kind.STORM ? "thrift://nimbus:6627" : "http://host:8081");
        try {
            URI parsed = new URI(text);
            if (parsed.getRawUserInfo() != null || parsed.getRawQuery() != null) {
                throw config.error("url may hold no login and no query, since every viewer can read it"
                        + (kind == Kind.WEBHOOK ? "; put a secret in a file and name that in tokenFile" : ""));
            }
            if (parsed.getHost() == null
                    || parsed.getPort() > LAST_PORT
                    || !String.valueOf(parsed.getScheme()).matches(scheme)) {
                throw config.error("url " + wanted);
            }
            return parsed;
        } catch (URISyntaxException e) {
            throw config.error("url " + wanted + " (" + e.getReason() + ")");
        }
    }

    private void checkEngine() {
        List<String> fields = new ArrayList<>(List.of(
                "kind",
                "home",
                "workDir",
                "javaHome",
                "sites",
                "client",
                "jobs",
                "stateDir",
                "settings",
                "wanSettings",
                "timeoutSeconds"));
        fields.addAll(isRunning() ? List.of("url", "masterSite") : List.of("ssh", "ports"));
        if (kind == Kind.STORM && !isRunning()) {
            fields.add("plugin");
            config.text("plugin", PATH, "an absolute path")
                    .orElseThrow(() -> config.error("plugin is missing: give the path of SNR's Storm jar"));
        }
        config.allowing(fields.toArray(String[]::new));
        config.text("jobs", PATH, "an absolute path");
        client();
        masterSite();
        wanSettings();
        stateDir().ifPresent(folder -> Secrets.refuse("stateDir", folder));
        sshOptions();
        config.object("ports").allowing(kind.ports).names().forEach(this::port);
        JsonFields given = config.object("settings");
        for (String key : given.names()) {
            Job.checkSetting(key, given.scalar(key));
            settings.put(key, given.scalar(key));
        }
        Site unlisted = site("", "");
        boolean installed = unlisted.home != null;
        for (String id : listedSites()) {
            JsonFields site = config.object("sites").object(id);
            if (isRunning()) {
                site.allowing("address", "host");
            } else {
                site.allowing("address", "host", "home", "workDir", "javaHome");
            }
            installed |= site(id, address(id).orElse("")).home != null;
        }
        if (!installed && !(isRunning() && kind == Kind.FLINK)) {
            throw config.error("home "
                    + (isRunning()
                            ? "is missing: jobs are submitted with an installation of " + kind + " on SNR's own machine"
                            : "is missing: name the folder where " + kind
                                    + " is installed, or a running master's url"));
        }
    }

    public String name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    public ObjectNode toJson() {
        return json.deepCopy();
    }

    /** Whether somebody else starts and stops the master and the workers. */
    boolean isRunning() {
        return url != null;
    }

    URI url() {
        return url;
    }

    /** How long one step may wait. */
    Duration timeout() {
        return timeout;
    }

    Map<String, String> settings() {
        return settings;
    }

    /** Whether buffers and time-outs are sized for the placement, or stay as the installation has them. */
    boolean wanSettings() {
        return config.flag("wanSettings").orElse(true);
    }

    Optional<Path> tokenFile() {
        return config.text("tokenFile").map(Path::of);
    }

    Path plugin() {
        return Path.of(config.text("plugin").orElseThrow());
    }

    Optional<String> client() {
        return config.text("client");
    }

    Optional<String> masterSite() {
        return config.text("masterSite");
    }

    Optional<String> stateDir() {
        return config.text(
                "stateDir", "[a-z][a-z0-9+.-]*://\\P{Cc}+", "a URI that every site can write, such as s3://bucket/snr");
    }

    /** The port that the operator fixed for this use. */
    Optional<Integer> port(String use) {
        return config.object("ports").whole(use, 1, LAST_PORT);
    }

    List<String> listedSites() {
        return config.object("sites").names();
    }

    Optional<String> address(String site) {
        return config.object("sites").object(site).text("address", IPV4, "an IPv4 address");
    }

    /** Each site's address: the one that the caller steers, or else the configured one. */
    Map<String, String> addresses(Map<String, String> known) {
        Map<String, String> all = new LinkedHashMap<>(known);
        listedSites().forEach(site -> address(site).ifPresent(address -> all.putIfAbsent(site, address)));
        return all;
    }

    Site site(String id, String address) {
        JsonFields own = config.object("sites").object(id);
        return new Site(
                id,
                address,
                own.text("host", HOST, "a host name or address").orElse(address),
                own.text("home", PATH, "an absolute path")
                        .or(() -> config.text("home", PATH, "an absolute path"))
                        .orElse(null),
                own.text("workDir", PATH, "an absolute path")
                        .or(() -> config.text("workDir", PATH, "an absolute path"))
                        .orElse(null),
                own.text("javaHome", PATH, "an absolute path")
                        .or(() -> config.text("javaHome", PATH, "an absolute path"))
                        .orElse(null));
    }

    /** The operator's part of an ssh command line. */
    List<String> sshOptions() {
        JsonFields ssh = config.object("ssh").allowing("user", "port", "identityFile", "knownHostsFile", "configFile");
        List<String> options = new ArrayList<>();
        ssh.text("user", "\\w[\\w.@-]*", "a user name").ifPresent(user -> options.addAll(List.of("-l", user)));
        ssh.whole("port", 1, LAST_PORT).ifPresent(port -> options.addAll(List.of("-p", port.toString())));
        ssh.text("configFile", PATH, "an absolute path").ifPresent(file -> options.addAll(List.of("-F", file)));
        ssh.text("identityFile", PATH, "an absolute path")
                .ifPresent(file -> options.addAll(List.of("-i", file, "-oIdentitiesOnly=yes")));
        ssh.text("knownHostsFile", "/[^\\p{Cc}\"]*", "an absolute path")
                .ifPresent(file -> options.add("-oUserKnownHostsFile=\"" + file + "\""));
        return options;
    }

    /** A job's file. A request names it, so it must not lead out of the operator's folder. */
    Path jar(String job) {
        Path folder = Path.of(config.text("jobs")
                        .orElseThrow(() -> config.error("jobs is missing: name the folder that --job is read from")))
                .normalize();
        Path file = folder.resolve(job).normalize();
        if (!file.startsWith(folder)) {
            throw new BadInputException("--job " + job + " is outside " + folder + ", the jobs of cluster " + name);
        }
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new BadInputException("--job " + job + ": there is no readable file " + file);
        }
        return file;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Cluster && name.equals(((Cluster) other).name) && json.equals(((Cluster) other).json);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
