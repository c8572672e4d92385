package org.mutastic.probe;

/** Ends loops that have turned too often. Until the next refill every turn throws, so no catch block can go on. */
public final class Fuel {
    private static final long INITIALISER_TURNS = 1 << 20;
    private static final long WATCHED_TURNS = 30_000;
    private static final Error SPENT = new Spent();

    private static long filled = Long.MAX_VALUE;
    private static boolean hasReserve;
    private static volatile boolean ranOut;

    private Fuel() {}

    /** Returns the turns that were made since the last refill, or -1 if a loop was ended. */
    public static long refill(long turns, boolean thenWatchLaps) {
        long made = ranOut ? -1 : Math.max(0, filled - Probe.fuel);
        filled = turns;
        Probe.fuel = turns;
        ranOut = false;
        hasReserve = thenWatchLaps;
        Probe.watchesLaps = false;
        return made;
    }

    static void spent() {
        // A throw would leave the class unusable, so an initialiser is left to the clock.
        if (Tally.isInitialising()) {
            Probe.fuel = INITIALISER_TURNS;
            return;
        }
        Probe.watchesLaps = hasReserve;
        if (hasReserve) {
            hasReserve = false;
            Probe.fuel = WATCHED_TURNS;
            return;
        }
        ranOut = true;
        throw SPENT;
    }

    private static final class Spent extends Error {
        private static final long serialVersionUID = 1;

        Spent() {
            super("mutastic ended a loop that did not stop", null, false, false);
        }
    }
}
