/** Plans a request, on any node, and completes it into a placement that can be steered. */
package org.snr.onos.planning;
