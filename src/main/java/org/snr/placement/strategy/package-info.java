/** The built-in heuristics. */
package org.snr.placement.strategy;
