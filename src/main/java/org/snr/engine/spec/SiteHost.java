package org.snr.engine.spec;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** How to reach a site's host, and where things are on it. A folder that the operator did not name is null. */
public final class SiteHost {
    public final String site;
    /** What the other sites connect to, and what is steered. */
    public final String address;
    /** What the engine binds: the same, unless the host is behind NAT. */
    public final String bindAddress;
    /** What SSH connects to. */
    public final String name;
    /** The operator's part of an ssh command line; null where commands run on SNR's own machine. */
    public final List<String> sshOptions;
    /** How long one step may wait. */
    public final Duration timeout;

    public final String home;
    public final String workDir;
    public final String javaHome;

    /** @param given the values of home, workDir, javaHome and bindAddress, as far as there are any */
    public SiteHost(
            String site,
            String address,
            String name,
            List<String> sshOptions,
            Duration timeout,
            Map<String, String> given) {
        this.site = site;
        this.address = address;
        bindAddress = given.getOrDefault("bindAddress", address);
        this.name = name;
        this.sshOptions = sshOptions;
        this.timeout = timeout;
        home = given.get("home");
        workDir = given.get("workDir");
        javaHome = given.get("javaHome");
    }

    public boolean isLocal() {
        return sshOptions == null;
    }

    @Override
    public String toString() {
        return "site " + site + " (" + name + ")";
    }
}
