/** What every engine provides: a driver that starts its daemons, and a client of its master's API. */
package org.snr.engine.driver;
