/** The app's network configuration: validated when it is posted, and mirrored in memory for the reconciler. */
package org.snr.onos.config;
