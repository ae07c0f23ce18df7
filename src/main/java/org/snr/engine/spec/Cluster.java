package org.snr.engine.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.snr.json.JsonFields;
import org.snr.network.BadInputException;

/**
 * The operator's description of a stream processor: one that SNR starts, which is {@link Started}, or one that answers
 * at a {@code url}, which is {@link External}. It holds the paths of keys, never keys.
 */
public abstract class Cluster {
    public static final String IPV4 = "((25[0-5]|2[0-4]\\d|1?\\d?\\d)\\.){3}(25[0-5]|2[0-4]\\d|1?\\d?\\d)";

    private static final int LAST_PORT = 65535;
    private static final List<String> FOLDERS = List.of("home", "workDir", "javaHome");
    private static final String ENGINE_FIELDS =
            "kind home workDir javaHome sites client jobs stateDir settings wanSettings timeoutSeconds"
                    + " security webhook";

    final JsonFields config;
    private final String name;
    private final ObjectNode json;
    private final ClusterKind kind;
    private final Duration timeout;
    private final Map<String, String> settings = new TreeMap<>();

    private Cluster(String name, ObjectNode json) {
        this.name = name;
        this.json = json;
        config = new JsonFields(JsonFields.Wording.WITHOUT_VALUES, "cluster " + name, json);
        Set<String> kinds = ClusterKind.all().keySet();
        String choice = String.join(", ", kinds).replaceFirst(", (\\w+)$", " or $1");
        kind = ClusterKind.all()
                .get(config.text("kind", "(?i)" + String.join("|", kinds), choice)
                        .orElseThrow(() -> config.error("kind is missing: say " + choice))
                        .toLowerCase(Locale.ROOT));
        timeout = Duration.ofSeconds(
                config.whole("timeoutSeconds", 1, 86_400).orElse(kind == ClusterKind.WEBHOOK ? 10 : 180));
    }

    /** Checks a cluster's configuration whole, and throws {@link BadInputException} at its first fault. */
    public static Cluster parse(String name, JsonNode config) {
        if (config == null || !config.isObject()) {
            throw new BadInputException("cluster " + name + " must be an object with a kind");
        }
        boolean external = config.has("url") || config.path("kind").asText().equalsIgnoreCase("webhook");
        return external ? new External(name, config.deepCopy()) : new Started(name, config.deepCopy());
    }

    /** An engine whose master and workers SNR starts and stops, over SSH. */
    public static final class Started extends Cluster {
        private final List<String> sshOptions = new ArrayList<>();
        private final Map<String, Integer> ports = new TreeMap<>();

        private Started(String name, ObjectNode json) {
            super(name, json);
            kind().requiredFiles()
                    .forEach((field, what) -> path(config, field)
                            .orElseThrow(() -> config.error(field + " is missing: give the path of " + what)));
            List<String> files = new ArrayList<>(kind().requiredFiles().keySet());
            files.addAll(kind().optionalFiles());
            files.forEach(this::file);
            boolean installed = checkEngine(
                    "ssh ports " + String.join(" ", files), List.of("home", "workDir", "javaHome", "bindAddress"));
            JsonFields ssh =
                    config.object("ssh").allowing("user", "port", "identityFile", "knownHostsFile", "configFile");
            ssh.text("user", "\\w[\\w.@-]*", "a user name").ifPresent(user -> addSsh("-l", user));
            ssh.whole("port", 1, LAST_PORT).ifPresent(port -> addSsh("-p", port.toString()));
            path(ssh, "configFile").ifPresent(file -> addSsh("-F", file));
            path(ssh, "identityFile").ifPresent(file -> addSsh("-i", file, "-oIdentitiesOnly=yes"));
            ssh.text("knownHostsFile", "/[^\\p{Cc}\"]*", "an absolute path")
                    .ifPresent(file -> addSsh("-oUserKnownHostsFile=\"" + file + "\""));
            JsonFields fixed =
                    config.object("ports").allowing(kind().portNames().toArray(String[]::new));
            fixed.names()
                    .forEach(
                            use -> ports.put(use, fixed.whole(use, 1, LAST_PORT).orElseThrow()));
            if (!installed) {
                throw config.error("home is missing: name the folder where " + kind()
                        + " is installed, or a running master's url");
            }
        }

        private void addSsh(String... words) {
            sshOptions.addAll(List.of(words));
        }

        @Override
        List<String> sshOptions() {
            return List.copyOf(sshOptions);
        }

        @Override
        public Map<String, Integer> fixedPorts() {
            return Collections.unmodifiableMap(ports);
        }

        /** The host of each site that is listed with an address. */
        public List<SiteHost> hosts() {
            List<SiteHost> hosts = new ArrayList<>();
            addresses(Map.of()).forEach((site, address) -> hosts.add(host(site, address)));
            return hosts;
        }
    }

    /** An engine that somebody else starts and stops, or a webhook. Its commands run on SNR's own machine. */
    public static final class External extends Cluster {
        private final URI url;

        private External(String name, ObjectNode json) {
            super(name, json);
            url = parseUrl(config.text("url").orElseThrow(() -> config.error("url is missing")));
            if (kind() == ClusterKind.WEBHOOK) {
                path(config.allowing("kind", "url", "tokenFile", "timeoutSeconds"), "tokenFile");
            } else if (!checkEngine("url masterSite", List.of()) && kind().hasClient()) {
                throw config.error("home is missing: jobs are submitted with an installation of " + kind()
                        + " on SNR's own machine");
            }
            masterSite();
        }

        private URI parseUrl(String text) {
            String wanted = "url must be like " + kind().exampleUrl();
            String schemes = kind().exampleUrl().getScheme().replace("http", "https?");
            try {
                URI parsed = new URI(text);
                if (parsed.getRawUserInfo() != null || parsed.getRawQuery() != null) {
                    throw config.error("url may hold no login and no query, since every viewer can read it"
                            + (kind() == ClusterKind.WEBHOOK
                                    ? "; put a secret in a file and name that in tokenFile"
                                    : ""));
                }
                if (parsed.getHost() == null
                        || parsed.getPort() > LAST_PORT
                        || !String.valueOf(parsed.getScheme()).matches(schemes)) {
                    throw config.error(wanted);
                }
                return parsed;
            } catch (URISyntaxException e) {
                throw config.error(wanted + " (" + e.getReason() + ")");
            }
        }

        public URI url() {
            return url;
        }

        public Optional<String> masterSite() {
            return config.text("masterSite");
        }
    }

    /** Checks what both types of engine have, and returns whether any site has a home. */
    final boolean checkEngine(String moreFields, List<String> siteFields) {
        config.allowing((ENGINE_FIELDS + " " + moreFields).split(" "));
        path(config, "jobs");
        client();
        wanSettings();
        security();
        webhook();
        stateDir().ifPresent(folder -> Secrets.refuse("stateDir", folder));
        JsonFields given = config.object("settings");
        given.names().forEach(key -> settings.put(key, given.scalar(key)));
        settings.forEach(Job::checkSetting);
        boolean installed = host("", "").home != null;
        for (String site : config.object("sites").names()) {
            config.object("sites").object(site).allowing(("address host " + String.join(" ", siteFields)).split(" "));
            installed |= host(site, address(site).orElse("")).home != null;
        }
        return installed;
    }

    private static Optional<String> path(JsonFields fields, String field) {
        return fields.text(field, "/\\P{Cc}*", "an absolute path");
    }

    List<String> sshOptions() {
        return null;
    }

    /** The ports that the operator fixed, by their use. */
    public Map<String, Integer> fixedPorts() {
        return Map.of();
    }

    public String name() {
        return name;
    }

    public ClusterKind kind() {
        return kind;
    }

    public ObjectNode toJson() {
        return json.deepCopy();
    }

    /** How long one step may wait. */
    public Duration timeout() {
        return timeout;
    }

    public Map<String, String> settings() {
        return Collections.unmodifiableMap(settings);
    }

    /** Whether buffers and time-outs are sized for the placement, or stay as the installation has them. */
    public boolean wanSettings() {
        return config.flag("wanSettings").orElse(true);
    }

    public Security security() {
        return new Security(config, this instanceof Started);
    }

    /** The listener that hears of each change: this cluster itself, or the one that an engine's cluster names. */
    public Optional<External> webhook() {
        if (kind == ClusterKind.WEBHOOK) {
            return Optional.of((External) this);
        }
        return config.value("webhook", JsonNode::isObject, "an object with a url")
                .map(hook -> new External(
                        name + "'s webhook", hook.<ObjectNode>deepCopy().put("kind", "webhook")));
    }

    /** The file on SNR's machine that a field names. */
    public Optional<Path> file(String field) {
        return path(config, field).map(Path::of);
    }

    public Optional<String> client() {
        return config.text("client");
    }

    public Optional<String> stateDir() {
        return config.text(
                "stateDir", "[a-z][a-z0-9+.-]*://\\P{Cc}+", "a URI that every site can write, such as s3://bucket/snr");
    }

    public Optional<String> address(String site) {
        return config.object("sites").object(site).text("address", IPV4, "an IPv4 address");
    }

    /** Each site's address: the one that the caller steers, or else the configured one. */
    public Map<String, String> addresses(Map<String, String> known) {
        Map<String, String> all = new LinkedHashMap<>(known);
        config.object("sites")
                .names()
                .forEach(site -> address(site).ifPresent(address -> all.putIfAbsent(site, address)));
        return all;
    }

    public SiteHost host(String site, String address) {
        JsonFields own = config.object("sites").object(site);
        Map<String, String> folders = new HashMap<>();
        FOLDERS.forEach(
                field -> path(own, field).or(() -> path(config, field)).ifPresent(to -> folders.put(field, to)));
        own.text("bindAddress", IPV4, "an IPv4 address").ifPresent(to -> folders.put("bindAddress", to));
        String host = own.text("host", "\\w[\\w.:-]*", "a host name or address").orElse(address);
        return new SiteHost(site, address, host, sshOptions(), timeout, folders);
    }

    /** A job's file. A request names it, so it must not lead out of the operator's folder. */
    public Path jar(String job) {
        Path folder = file("jobs")
                .orElseThrow(() -> config.error("jobs is missing: name the folder that --job is read from"))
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
