package org.mutastic.probe;

/** Ends loops that have run out of fuel. */
final class Fuel {
    private Fuel() {}

    static void spent() {
        throw new Error("out of fuel");
    }
}
