/**
 * The exact search, on nodes and arcs known by number. From the outside in: {@link
 * org.snr.placement.search.Optimizer} tries bandwidth floors and delay ceilings, {@code SiteSearch} finds the sites
 * worth a distance matrix under one set of them, and {@code SubsetSearch} picks the best k by branch and bound, with
 * {@code DualBound}. docs/method.md explains the whole.
 */
package org.snr.placement.search;
