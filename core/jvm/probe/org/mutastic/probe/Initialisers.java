package org.mutastic.probe;

/** Knows whether a class initialiser is running. */
final class Initialisers {
    static int depth;

    private Initialisers() {}

    static synchronized void begin(int wovenClass) {
        depth++;
    }

    static synchronized void end() {
        depth--;
    }
}
