/** What every reader of files shares: the place in the file, and the limits on its size. */
package org.snr.input;
