package org.snr.onos;

/** A sound request that the controller did not carry out. The message is one line for the user. */
public class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Reason {
        /** No placement has that name. */
        UNKNOWN,
        /** Another placement, or this one's state, is in the way. */
        CONFLICT,
        /** Another request came in between; planning again may succeed. */
        OVERTAKEN,
        /** The request's {@link Precondition} does not hold. */
        UNEXPECTED,
        /** A switch or the cluster failed, and the change was rolled back. */
        FAILED,
        /** The controller cannot take the request now. */
        UNAVAILABLE
    }

    private final Reason reason;

    public RefusedException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
