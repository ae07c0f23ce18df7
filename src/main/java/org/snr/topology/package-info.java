/** Topology files, in and out. Every reader hands what it finds to one builder, which gives it its meaning. */
package org.snr.topology;
