/**
 * SpanEdge (Peiro Sajjad, Danniswara, Al-Shishtawy and Vlassov, SEC 2016) for any engine: local tasks onto the spokes
 * that have their sources, global tasks onto hubs. It starts at {@link org.snr.spanedge.Scheduler}.
 */
package org.snr.spanedge;
