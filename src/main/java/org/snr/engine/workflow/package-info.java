/** Takes an engine from one deployment to the next, in steps that can be repeated and rolled back. */
package org.snr.engine.workflow;
