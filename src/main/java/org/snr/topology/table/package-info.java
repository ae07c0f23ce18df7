/** Lists of links, matrices and tables of sites, as separated text or in Markdown. */
package org.snr.topology.table;
