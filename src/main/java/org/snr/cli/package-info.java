/** {@code bin/snr}: planning from files, with no controller. Each command is one class, listed in {@code Main}. */
package org.snr.cli;
