/** What is asked for: the clusters that the operator declares, jobs, and notices of a placement's changes. */
package org.snr.engine.spec;
