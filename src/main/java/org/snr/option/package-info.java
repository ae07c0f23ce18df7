/**
 * Options as tables. A {@link org.snr.option.Parameter} is one row, from which the parser, the help, completion and the
 * REST description all follow.
 */
package org.snr.option;
