/**
 * The planner: a function from a network and a {@link org.snr.placement.Request} to a {@link
 * org.snr.placement.Placement}. Start at {@link org.snr.placement.planner.Planner}.
 */
package org.snr.placement;
