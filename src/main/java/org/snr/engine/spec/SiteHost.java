package org.snr.engine.spec;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** How to reach a site's host, and where things are on it. A folder that the operator did not name is null. */
public final class SiteHost {
    public final String site;
    /** What the engine binds, and what is steered. */
    public final String address;
    /** What SSH connects to. */
    public final String name;
    /** The operator's part of an ssh command line; null where commands run on SNR's own machine. */
    public final List<String> sshOptions;
    /** How long one step may wait. */
    public final Duration timeout;

    public final String home;
    public final String workDir;
    public final String javaHome;

    /** @param folders the values of home, workDir and javaHome, as far as they are given */
    public SiteHost(
            String site,
            String address,
            String name,
            List<String> sshOptions,
            Duration timeout,
            Map<String, String> folders) {
        this.site = site;
        this.address = address;
        this.name = name;
        this.sshOptions = sshOptions;
        this.timeout = timeout;
        home = folders.get("home");
        workDir = folders.get("workDir");
        javaHome = folders.get("javaHome");
    }

    public boolean isLocal() {
        return sshOptions == null;
    }

    @Override
    public String toString() {
        return "site " + site + " (" + name + ")";
    }
}
