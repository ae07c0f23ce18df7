/**
 * The launcher, which reads a Flink job's graph and pins its operators to sites; see docs/flink-jobs.md.
 *
 * <p>It runs on the user's installation of Flink 1.20 or 2.x, never in ONOS, and uses nothing else of SNR. One build
 * serves both lines, so it calls only what they have in common.
 */
package org.snr.flink;
