package org.snr.job;

import org.snr.network.BadInputException;

/** Bad input that lies in what feeds one operator or sink, so that a reader can say where in its file that is. */
public final class BadStreamException extends BadInputException {
    private static final long serialVersionUID = 1L;

    private final String receiver;

    BadStreamException(String receiver, String message) {
        super(message);
        this.receiver = receiver;
    }

    public String receiver() {
        return receiver;
    }
}
