/** Turns a job and its options into searches, and their answers into a schedule or a refusal. */
package org.snr.spanedge.scheduler;
