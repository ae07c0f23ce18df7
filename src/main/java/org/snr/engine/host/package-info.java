/** Reaches hosts, over SSH or on this machine, and runs scripts and daemons there. It knows no engine. */
package org.snr.engine.host;
