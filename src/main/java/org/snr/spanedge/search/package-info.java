/**
 * The exact search for a job's sites and routes, on numbers alone. {@link org.snr.spanedge.search.TaskSearch} branches
 * and bounds; its bound is a recurrence that is exact on trees.
 */
package org.snr.spanedge.search;
