/**
 * Starts, tells and stops stream processors. {@link org.snr.engine.Orchestrator} is the way in; its caller supplies the
 * steering and a {@link org.snr.engine.journal.Journal}. Each engine is a folder with a {@link org.snr.engine.driver.Driver}.
 */
package org.snr.engine;
