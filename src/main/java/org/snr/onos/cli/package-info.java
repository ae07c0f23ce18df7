/** The {@code snr-*} commands of the ONOS console. */
package org.snr.onos.cli;
