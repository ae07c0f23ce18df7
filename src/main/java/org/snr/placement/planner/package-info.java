/** Answers a request: sizes it, runs the searches or a strategy, and explains a refusal. */
package org.snr.placement.planner;
