/** Measures each link's delay with probes, and its load from the switches' counters. */
package org.snr.onos.measure;
