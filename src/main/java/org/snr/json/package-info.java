/** Checks and converts JSON trees, for every other package. */
package org.snr.json;
