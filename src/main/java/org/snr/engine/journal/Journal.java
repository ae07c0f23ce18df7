package org.snr.engine.journal;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** Where one placement's progress is kept, so that another process can carry on. {@link Report} reads it. */
public interface Journal {
    /** What was last written, or an empty object. */
    ObjectNode read();

    /**
     * Replaces the contents, durably before it returns.
     *
     * @throws Unavailable if the store fails, or another process has written since this one read
     */
    void write(ObjectNode contents);

    /** The work must stop where it is. That says nothing of how it went: whoever reads the journal next carries on. */
    final class Unavailable extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Unavailable(String message, Throwable cause) {
            super(message, cause);
        }
    }
}
