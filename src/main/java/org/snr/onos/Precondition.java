package org.snr.onos;

import java.util.Optional;

/** What a request expects to find under its name, so that it never replaces what its sender has not seen. */
@FunctionalInterface
public interface Precondition {
    Precondition NONE = revision -> true;

    /** @param revision the placement's {@link NamedPlacement#revision}; empty if no placement has the name */
    boolean holds(Optional<String> revision);

    default void check(String name, Optional<NamedPlacement> found) {
        if (!holds(found.map(NamedPlacement::revision))) {
            throw new RefusedException(
                    RefusedException.Reason.UNEXPECTED,
                    found.map(placement -> name + " exists at revision " + placement.revision())
                                    .orElse("no placement is named " + name)
                            + ", which the request did not expect; nothing was changed");
        }
    }
}
