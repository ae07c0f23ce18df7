package org.snr.onos.ui;

import static org.onlab.util.Tools.groupedThreads;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.onlab.util.KryoNamespace;
import org.onosproject.net.link.LinkService;
import org.onosproject.store.service.ConsistentMap;
import org.onosproject.store.service.MapEventListener;
import org.onosproject.store.service.Serializer;
import org.onosproject.store.service.StorageService;
import org.onosproject.store.service.Versioned;
import org.onosproject.ui.UiExtension;
import org.onosproject.ui.UiExtensionService;
import org.onosproject.ui.UiViewHidden;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.onos.NamedPlacement;
import org.snr.onos.PlacementListener;
import org.snr.onos.PlacementService;

/** Keeps each open topology view in step with the placements. Without a GUI this component stays off. */
@Component(immediate = true, service = OverlayService.class)
public class OverlayManager implements OverlayService {
    private static final Logger LOG = LoggerFactory.getLogger(OverlayManager.class);
    private static final String VIEW = "snrOverlay";
    private static final String KEY = "choice";
    /** GUI2 fades a link's highlight after 5 s, and says nothing when its topology view opens. */
    private static final long REPEAT_MS = 2_000;

    @Reference
    protected UiExtensionService guis;

    @Reference
    protected PlacementService placements;

    @Reference
    protected LinkService links;

    @Reference
    protected StorageService storage;

    final Set<Browser> browsers = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean due = new AtomicBoolean();
    private final PlacementListener placementListener = event -> repaintSoon();
    private final MapEventListener<String, String> choiceListener = event -> adopt(event.newValue());
    private UiExtension extension;

    private ScheduledExecutorService painter;
    private ConsistentMap<String, String> stored;
    private long version = -1;
    private volatile OverlayChoice choice = OverlayChoice.OFF;

    @Activate
    protected void activate() {
        extension = new UiExtension.Builder(OverlayManager.class.getClassLoader(), List.of(new UiViewHidden(VIEW)))
                .resourcePath(VIEW)
                .messageHandlerFactory(() -> List.of(new Browser(this)))
                .topoOverlayFactory(() -> List.of(new OverlayPanels(placements)))
                .build();
        painter = new ScheduledThreadPoolExecutor(
                1, groupedThreads("onos/snr", "overlay", LOG), new ThreadPoolExecutor.DiscardPolicy());
        stored = storage.<String, String>consistentMapBuilder()
                .withName("snr-overlay")
                .withSerializer(Serializer.using(
                        KryoNamespace.newBuilder().register(String.class).build(VIEW)))
                .build();
        stored.addListener(choiceListener);
        adopt(stored.get(KEY));
        placements.addListener(placementListener);
        painter.scheduleWithFixedDelay(this::repaint, REPEAT_MS, REPEAT_MS, TimeUnit.MILLISECONDS);
        guis.register(extension);
    }

    @Deactivate
    protected void deactivate() {
        guis.unregister(extension);
        placements.removeListener(placementListener);
        stored.removeListener(choiceListener);
        // Queued, so that it follows a repaint that is under way; GUI2 would keep the badges for good.
        painter.execute(() -> browsers.forEach(browser -> browser.paint(Subgraph.EMPTY)));
        painter.shutdown();
    }

    @Override
    public OverlayChoice choice() {
        return choice;
    }

    @Override
    public void show(String placement) {
        store(OverlayChoice.of(
                placement == null ? null : placements.get(placement).name()));
    }

    @Override
    public void hide() {
        store(OverlayChoice.OFF);
    }

    private void store(OverlayChoice next) {
        adopt(stored.putAndGet(KEY, next.code));
    }

    /** A write is heard of twice on its own node, and the second time may be late. */
    private synchronized void adopt(Versioned<String> code) {
        if (code != null && code.version() > version) {
            version = code.version();
            choice = new OverlayChoice(code.value());
            browsers.forEach(Browser::follow);
            repaintSoon();
        }
    }

    void repaintSoon() {
        if (due.compareAndSet(false, true)) {
            painter.execute(this::repaint);
        }
    }

    private void repaint() {
        due.set(false);
        for (Browser browser : browsers) {
            // An exception would end the repetition for everybody.
            try {
                OverlayChoice wanted = browser.ownChoice().orElse(choice);
                List<NamedPlacement> shown = placements.placements().stream()
                        .filter(placement -> wanted.includes(placement) && placement.isSteered())
                        .collect(Collectors.toList());
                browser.paint(shown.isEmpty() ? Subgraph.EMPTY : new Subgraph(shown, placements.network(), links));
            } catch (RuntimeException e) {
                LOG.warn("The overlay could not be drawn", e);
            }
        }
    }
}
