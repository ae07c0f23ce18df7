/** What is remembered of a placement's engine, the phases that it passes through, and its stored form. */
package org.snr.engine.journal;
