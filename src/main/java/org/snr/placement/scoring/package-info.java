/** What a score is made of: the routes' totals, their blend into one figure, and the ideals that it is set against. */
package org.snr.placement.scoring;
