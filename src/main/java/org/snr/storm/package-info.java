/** The Storm plug-in: Nimbus's scheduler, and the agent that binds Storm's ports to a site's address. */
package org.snr.storm;
