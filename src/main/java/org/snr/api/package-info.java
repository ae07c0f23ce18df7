/** The JSON that every interface takes and answers with. */
package org.snr.api;
