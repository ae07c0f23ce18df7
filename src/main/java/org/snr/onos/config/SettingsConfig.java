package org.snr.onos.config;

import org.onosproject.core.ApplicationId;

/** {@code apps/org.snr/settings}. */
public final class SettingsConfig extends ParsedConfig<ApplicationId, Settings> {
    @Override
    Settings parse() {
        return new Settings(node);
    }
}
