/** A schedule, what it predicts, and the whole job at one site beside it. */
package org.snr.spanedge.result;
