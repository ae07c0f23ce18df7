/**
 * The planner: a function from a network and a {@link org.snr.placement.Request} to a {@link
 * org.snr.placement.Placement}. Start at {@link org.snr.placement.Planner}.
 */
package org.snr.placement;
