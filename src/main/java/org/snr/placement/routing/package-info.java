/** Routes for single pairs, for repairs and for schedules. */
package org.snr.placement.routing;
