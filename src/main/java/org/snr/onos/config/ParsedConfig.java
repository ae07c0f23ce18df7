package org.snr.onos.config;

import org.onosproject.net.config.Config;

/**
 * A configuration that is valid exactly when it can be parsed, so that one piece of code both checks and reads it.
 *
 * @param <S> the subject
 * @param <V> what the JSON says
 */
public abstract class ParsedConfig<S, V> extends Config<S> {
    /** Throws a {@link org.snr.network.BadInputException}, whose message ONOS hands to whoever posted the JSON. */
    abstract V parse();

    @Override
    public boolean isValid() {
        return parse() != null;
    }
}
