package org.snr.onos.config;

import org.onosproject.net.LinkKey;

/** {@code links/SRC-DST/snr}: a link's price, and a delay or bandwidth that overrides every other source. */
public final class LinkFiguresConfig extends ParsedConfig<LinkKey, LinkFigures> {
    @Override
    LinkFigures parse() {
        return LinkFigures.ofOwn(node);
    }
}
