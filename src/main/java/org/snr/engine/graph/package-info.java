/** From the outline that an engine gives of a job to the site of each of its operators; see docs/flink-jobs.md. */
package org.snr.engine.graph;
