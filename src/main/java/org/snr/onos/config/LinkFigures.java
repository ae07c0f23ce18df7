package org.snr.onos.config;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.onosproject.net.LinkKey;
import org.onosproject.net.config.basics.BasicLinkConfig;
import org.snr.json.JsonFields;
import org.snr.network.Criterion;

/** The values that one entry of the configuration gives a link. */
final class LinkFigures {
    private final Map<Criterion, Double> amounts = new EnumMap<>(Criterion.class);
    private final boolean bidirectional;

    private LinkFigures(boolean bidirectional) {
        this.bidirectional = bidirectional;
    }

    static LinkFigures ofOwn(JsonNode json) {
        JsonFields fields = ParsedConfig.fields("link", json, "costPerGb", "delayMs", "bandwidthMbps", "bidirectional");
        LinkFigures figures = new LinkFigures(fields.flag("bidirectional").orElse(true));
        fields.amount("delayMs").ifPresent(amount -> figures.amounts.put(Criterion.DELAY, amount));
        fields.amount("bandwidthMbps").ifPresent(amount -> figures.amounts.put(Criterion.BANDWIDTH, amount));
        fields.amount("costPerGb").ifPresent(amount -> figures.amounts.put(Criterion.COST, amount));
        return figures;
    }

    /** Reads the JSON itself, because ONOS's getters cut fractions off and overflow at 2.1 s of latency. */
    static LinkFigures ofStandard(BasicLinkConfig config) {
        LinkFigures figures = new LinkFigures(config.isBidirectional());
        figures.read(Criterion.DELAY, config.node().path(BasicLinkConfig.DELAY).asDouble(-1) * 1e3);
        figures.read(
                Criterion.DELAY, config.node().path(BasicLinkConfig.LATENCY).asDouble(-1) / 1e6);
        figures.read(
                Criterion.BANDWIDTH,
                config.node().path(BasicLinkConfig.BANDWIDTH).asDouble(-1));
        return figures;
    }

    private void read(Criterion criterion, double amount) {
        if (amount >= 0 && Double.isFinite(amount)) {
            amounts.put(criterion, amount);
        }
    }

    /** A link's own values, and for the others those of its reverse where that entry stands for both directions. */
    static Map<Criterion, Double> of(LinkKey link, Map<LinkKey, LinkFigures> entries) {
        Map<Criterion, Double> amounts = new EnumMap<>(Criterion.class);
        Optional.ofNullable(entries.get(link)).ifPresent(own -> amounts.putAll(own.amounts));
        if (amounts.size() < Criterion.values().length) {
            Optional.ofNullable(entries.get(LinkKey.linkKey(link.dst(), link.src())))
                    .filter(reverse -> reverse.bidirectional)
                    .ifPresent(reverse -> reverse.amounts.forEach(amounts::putIfAbsent));
        }
        return amounts;
    }
}
