/**
 * Starts, tells and stops stream processors. {@link org.snr.engine.Orchestrator} is the way in; its caller supplies the
 * steering and a {@link org.snr.engine.Journal}.
 */
package org.snr.engine;
