/** Measures the round trips and bandwidths between hosts that SSH reaches, for people who have no table of them. */
package org.snr.cli.measure;
