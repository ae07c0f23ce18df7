/** Storm 2.x, from the outside. The plug-in that runs inside Storm is {@code org.snr.storm}. */
package org.snr.engine.storm;
