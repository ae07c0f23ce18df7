/** Flink 1.20 and 2.x. */
package org.snr.engine.flink;
