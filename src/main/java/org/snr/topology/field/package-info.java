/** The names, units and numbers in which people write a link's values. */
package org.snr.topology.field;
