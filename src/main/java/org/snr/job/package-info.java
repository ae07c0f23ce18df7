/** A job as a graph of sources, operators and sinks, with no site chosen yet. */
package org.snr.job;
