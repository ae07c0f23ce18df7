/** The REST API under {@code /onos/snr}. */
package org.snr.onos.rest;
