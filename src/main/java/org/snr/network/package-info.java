/** An immutable snapshot of a WAN: sites, switches and directed links, each link value with its origin. */
package org.snr.network;
