package org.snr.engine;

/** How to reach a site's host, and where things are on it. A folder that the operator did not name is null. */
final class Site {
    final String id;
    /** What the engine binds, and what is steered. */
    final String address;
    /** What SSH connects to. */
    final String host;

    final String home;
    final String workDir;
    final String javaHome;

    Site(String id, String address, String host, String home, String workDir, String javaHome) {
        this.id = id;
        this.address = address;
        this.host = host;
        this.home = home;
        this.workDir = workDir;
        this.javaHome = javaHome;
    }

    @Override
    public String toString() {
        return "site " + id + " (" + host + ")";
    }
}
