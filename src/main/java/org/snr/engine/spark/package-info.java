/** Spark standalone. */
package org.snr.engine.spark;
