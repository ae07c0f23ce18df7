package org.snr.flink;

/** Why a job cannot run by its graph, in words for its author. It has no cause, since that might quote a secret. */
final class JobRefusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    JobRefusal(String message) {
        super(message, null, false, false);
    }
}
