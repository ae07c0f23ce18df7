/** Node-link JSON, nested JSON, and ONOS's configuration and list of links. */
package org.snr.topology.json;
