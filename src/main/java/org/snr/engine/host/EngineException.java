package org.snr.engine.host;

import org.snr.engine.spec.Secrets;

/** A host or a master failed. The first line names the step, the host and the cause; the end of a log may follow. */
public class EngineException extends Exception {
    private static final long serialVersionUID = 1L;

    public EngineException(String message) {
        this(message, null);
    }

    public EngineException(String message, Throwable cause) {
        super(Secrets.hide(message), cause);
    }
}
