package org.snr.network;

/** A file, option or setting is wrong. The message is one line for the user: the thing, the cause and the way out. */
public class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
