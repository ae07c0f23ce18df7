package org.snr.format;

import java.util.EnumMap;
import java.util.Map;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Value;

/** A link as its file gives it: one direction or both, between nodes that may be declared further down. */
final class LinkDraft {
    final String from;
    final String to;
    final int line;
    final Map<Criterion, Value> values = new EnumMap<>(Criterion.class);
    /** Null where the file's general rule holds. */
    Boolean directed;
    /** Null where the file gives none. */
    String id;

    LinkDraft(String from, String to, int line) {
        this.from = from;
        this.to = to;
        this.line = line;
    }

    Link finish(String linkId) {
        Link link = Link.of(linkId, from, to);
        for (Map.Entry<Criterion, Value> value : values.entrySet()) {
            link = link.with(value.getKey(), value.getValue());
        }
        return link;
    }
}
