/** The app's OSGi components, which join the parts and serve the API. */
package org.snr.onos.control;
