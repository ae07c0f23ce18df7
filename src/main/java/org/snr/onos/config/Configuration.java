package org.snr.onos.config;

import static org.onlab.util.Tools.groupedThreads;
import static org.onosproject.net.config.basics.SubjectFactories.APP_SUBJECT_FACTORY;
import static org.onosproject.net.config.basics.SubjectFactories.DEVICE_SUBJECT_FACTORY;
import static org.onosproject.net.config.basics.SubjectFactories.LINK_SUBJECT_FACTORY;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.LinkKey;
import org.onosproject.net.config.Config;
import org.onosproject.net.config.ConfigFactory;
import org.onosproject.net.config.NetworkConfigEvent;
import org.onosproject.net.config.NetworkConfigListener;
import org.onosproject.net.config.NetworkConfigRegistry;
import org.onosproject.net.config.SubjectFactory;
import org.onosproject.net.config.basics.BasicDeviceConfig;
import org.onosproject.net.config.basics.BasicLinkConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.engine.spec.Cluster;
import org.snr.network.Criterion;

/** The configuration that the app reads, parsed and kept in memory, so that a repair never waits for the store. */
public final class Configuration implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Configuration.class);
    private static final long QUIET_MS = 200;

    private final NetworkConfigRegistry registry;
    private final ApplicationId app;
    private final Runnable onChange;
    private final List<ConfigFactory<?, ?>> factories = new ArrayList<>();
    private final List<Mirror<?, ?, ?>> mirrors = new ArrayList<>();
    private final Map<ApplicationId, List<DeclaredSite>> sites;
    private final Map<ApplicationId, Map<String, Cluster>> clusters;
    private final Map<ApplicationId, Settings> settings;
    private final Map<DeviceId, Map<String, String>> deviceLabels;
    private final Map<DeviceId, BasicDeviceConfig> basicDevices;
    private final Map<LinkKey, LinkFigures> ownFigures;
    private final Map<LinkKey, LinkFigures> standardFigures;
    private final NetworkConfigListener listener = this::heard;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(groupedThreads("onos/snr", "config", LOG));
    private Future<?> reload;

    /** ONOS checks the entries that it holds on the thread that registers their factories. */
    private volatile Thread loading;

    public Configuration(NetworkConfigRegistry registry, ApplicationId app, Runnable onChange) {
        this.registry = registry;
        this.app = app;
        this.onChange = onChange;
        sites = own(APP_SUBJECT_FACTORY, "sites", SitesConfig.class, SitesConfig::new);
        clusters = own(APP_SUBJECT_FACTORY, "clusters", ClustersConfig.class, ClustersConfig::new);
        settings = own(
                APP_SUBJECT_FACTORY,
                "settings",
                SettingsConfig.class,
                () -> new SettingsConfig(loading == Thread.currentThread()));
        deviceLabels = own(DEVICE_SUBJECT_FACTORY, "snr", DeviceLabelsConfig.class, DeviceLabelsConfig::new);
        ownFigures = own(LINK_SUBJECT_FACTORY, "snr", LinkFiguresConfig.class, LinkFiguresConfig::new);
        standardFigures = new Mirror<>(LinkKey.class, BasicLinkConfig.class, LinkFigures::ofStandard).values;
        basicDevices = new Mirror<>(DeviceId.class, BasicDeviceConfig.class, basic -> basic).values;
        registry.addListener(listener);
        load();
    }

    private <S, V, C extends ParsedConfig<S, V>> Map<S, V> own(
            SubjectFactory<S> subjects, String key, Class<C> type, Supplier<C> blank) {
        factories.add(new ConfigFactory<>(subjects, type, key) {
            @Override
            public C createConfig() {
                return blank.get();
            }
        });
        return new Mirror<>(subjects.subjectClass(), type, C::parse).values;
    }

    private void load() {
        loading = Thread.currentThread();
        factories.forEach(registry::registerConfigFactory);
        loading = null;
        mirrors.forEach(Mirror::load);
    }

    /**
     * When the app stops on any node of a cluster, ONOS takes its configuration from all nodes and parks it. So a
     * removal is believed only once it has gone quiet and registering again has not brought the entry back.
     */
    private synchronized void heard(NetworkConfigEvent event) {
        for (Mirror<?, ?, ?> mirror : mirrors) {
            if (!mirror.type.equals(event.configClass())) {
                continue;
            }
            if (event.type() == NetworkConfigEvent.Type.CONFIG_REMOVED && !thread.isShutdown()) {
                if (reload != null) {
                    reload.cancel(false);
                }
                reload = thread.schedule(this::reload, QUIET_MS, TimeUnit.MILLISECONDS);
            } else if (event.config().isPresent()) {
                mirror.put(event.config().get());
                onChange.run();
            }
        }
    }

    private void reload() {
        load();
        onChange.run();
    }

    /** Events are late, and a request must find the sites and the cluster that its sender has just posted. */
    public void catchUp() {
        mirrors.stream()
                .filter(mirror -> mirror.subjectType == ApplicationId.class)
                .forEach(mirror -> mirror.catchUp(app));
    }

    public List<DeclaredSite> sites() {
        return sites.getOrDefault(app, List.of());
    }

    public Map<String, Cluster> clusters() {
        return clusters.getOrDefault(app, Map.of());
    }

    public Settings settings() {
        return settings.getOrDefault(app, Settings.DEFAULTS);
    }

    public Map<String, String> labels(DeviceId device) {
        return deviceLabels.getOrDefault(device, Map.of());
    }

    /** ONOS's own entry, which has a switch's name and place even while ONOS does not know the switch. */
    public Optional<BasicDeviceConfig> basic(DeviceId device) {
        return Optional.ofNullable(basicDevices.get(device));
    }

    /** What the app's own link configuration says. */
    public Map<Criterion, Double> own(LinkKey link) {
        return LinkFigures.of(link, ownFigures);
    }

    /** What ONOS's standard link configuration says. */
    public Map<Criterion, Double> standard(LinkKey link) {
        return LinkFigures.of(link, standardFigures);
    }

    @Override
    public void close() {
        registry.removeListener(listener);
        synchronized (this) {
            thread.shutdownNow();
        }
        factories.forEach(registry::unregisterConfigFactory);
    }

    /** The parsed entries of one class of configuration, by subject. */
    private final class Mirror<S, C extends Config<S>, V> {
        private final Class<S> subjectType;
        private final Class<C> type;
        private final Function<C, V> parser;
        private final Map<S, V> values = new ConcurrentHashMap<>();

        Mirror(Class<S> subjectType, Class<C> type, Function<C, V> parser) {
            this.subjectType = subjectType;
            this.type = type;
            this.parser = parser;
            mirrors.add(this);
        }

        void put(Config<?> config) {
            values.put(subjectType.cast(config.subject()), parser.apply(type.cast(config)));
        }

        /** An entry that is missing may only be parked, so that is left to {@link #load}. */
        void catchUp(Object subject) {
            values.compute(
                    subjectType.cast(subject),
                    (key, old) -> Optional.ofNullable(registry.getConfig(key, type))
                            .map(parser)
                            .orElse(old));
        }

        void load() {
            Set<S> subjects = new HashSet<>(values.keySet());
            subjects.addAll(registry.getSubjects(subjectType, type));
            // Reading inside compute keeps an older entry from overwriting one that an event has just brought.
            subjects.forEach(subject -> values.compute(
                    subject,
                    (key, old) -> Optional.ofNullable(registry.getConfig(subject, type))
                            .map(parser)
                            .orElse(null)));
        }
    }
}
