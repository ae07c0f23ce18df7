/** Results as plain text for people, the same in {@code bin/snr} and in the ONOS console. */
package org.snr.view;
