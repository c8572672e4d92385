package org.mutastic.probe;

/** Ties this JVM's probes to the run. */
final class Link {
    static final int PROBES = Integer.getInteger("mutastic.probes", 0);

    private Link() {}

    static void attach() {}
}
