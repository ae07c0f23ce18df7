/** Tells a listener of each change, in place of an engine. */
package org.snr.engine.webhook;
