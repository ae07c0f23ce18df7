package org.snr.engine.journal;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** Where one placement's progress is kept, so that another process can carry on. {@link Report} reads it. */
public interface Journal {
    /** What was last written, or an empty object. */
    ObjectNode read();

    /** Replaces the contents, durably before it returns. */
    void write(ObjectNode contents);
}
