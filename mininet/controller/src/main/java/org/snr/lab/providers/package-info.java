/**
 * The providers that a stock ONOS has and Maven Central lacks, on ONOS's own OpenFlow channel. They keep the stock
 * ones' timings and blind spots, so that what passes in the lab passes there. They never ship with the app.
 */
package org.snr.lab.providers;
