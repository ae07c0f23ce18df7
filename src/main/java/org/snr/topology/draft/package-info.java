/** The one path from what a reader finds to a network, with the rules for units, samples, gaps and typos. */
package org.snr.topology.draft;
