/** The one HTTP client. */
package org.snr.http;
