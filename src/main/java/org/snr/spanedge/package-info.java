/**
 * The scheduler of jobs: SpanEdge (Peiro Sajjad, Danniswara, Al-Shishtawy and Vlassov, SEC 2016), made general. The
 * paper's local and global tasks are constraints within it. This folder has what a caller asks for, and the work starts
 * at {@code scheduler.Scheduler}.
 */
package org.snr.spanedge;
