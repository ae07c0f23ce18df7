package org.snr.placement;

/**
 * A way to choose sites. The planner routes the choice, scores it, and refuses it if it breaks a constraint.
 *
 * <p>To install one, list its class in {@code META-INF/services/org.snr.placement.Strategy} or register it as an OSGi
 * service. One instance serves all requests, on any thread.
 */
public interface Strategy {
    /** What users give to {@code --strategy}. */
    String name();

    /**
     * Chooses so many of the problem's {@linkplain Problem#candidates() candidates}. One that may take long should ask
     * {@link Problem#isOutOfTime()} now and then.
     *
     * @throws NoPlacementException if it finds no choice
     */
    Choice choose(Problem problem, int workers);
}
