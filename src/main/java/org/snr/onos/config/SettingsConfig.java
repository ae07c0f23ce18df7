package org.snr.onos.config;

import org.onosproject.core.ApplicationId;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.network.BadInputException;

/** {@code apps/org.snr/settings}. */
public final class SettingsConfig extends ParsedConfig<ApplicationId, Settings> {
    private static final Logger LOG = LoggerFactory.getLogger(SettingsConfig.class);

    private final boolean stored;

    /** @param stored whether ONOS holds the entry already; refusing it then would lose all its other settings */
    SettingsConfig(boolean stored) {
        this.stored = stored;
    }

    @Override
    Settings parse() {
        return new Settings(node);
    }

    @Override
    public boolean isValid() {
        parse().objection().ifPresent(cause -> {
            if (!stored) {
                throw new BadInputException(cause);
            }
            LOG.warn("{}; the default is used", cause);
        });
        return true;
    }
}
