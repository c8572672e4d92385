package org.mutastic.probe;

import java.util.HashMap;
import java.util.Map;

/**
 * Watches for a loop that comes back to its head, time after time, with the same locals in the same call (Brent's
 * method). It then says which probes were passed meanwhile; the core knows whether any of them changes the heap.
 */
public final class Laps {
    private static final int REPEATS = 32;
    private static final int DEEPEST_TRACE = 1000;

    private static final Map<Long, Laps> LOOPS = new HashMap<>();
    private static long noted;
    private static int[] circle;

    private long kept;
    private int laps;
    private int patience = 1;
    private int repeats;
    private int depth;
    private int[] countsBefore;

    private Laps() {}

    /** The (probe, count) pairs of a circle that was seen since the last call, or null. */
    public static synchronized int[] takeCircle() {
        int[] taken = circle;
        circle = null;
        LOOPS.clear();
        return taken;
    }

    static synchronized void note(long value) {
        noted = (Long.rotateLeft(noted, 29) ^ value) * 0x9E3779B97F4A7C15L + 1;
    }

    static void note(Object value) {
        boolean isValue = value instanceof String || value instanceof Integer || value instanceof Long
                || value instanceof Character || value instanceof java.math.BigInteger;
        note(isValue ? value.hashCode() : System.identityHashCode(value));
        note(value instanceof String ? ((String) value).length() : 0);
    }

    /** Whether the loop has now gone round its circle often enough. */
    static synchronized boolean lap(int method, int loop) {
        // A new call with the same arguments is no repeat.
        note(Probe.COUNTS[method]);
        note(Thread.currentThread());
        long state = noted;
        noted = 0;
        Long key = (long) method << 32 | loop;
        if (!LOOPS.containsKey(key)) {
            LOOPS.put(key, new Laps());
        }
        return LOOPS.get(key).closesCircle(state);
    }

    private boolean closesCircle(long state) {
        if (state != kept) {
            if (++laps == patience) {
                kept = state;
                laps = 0;
                patience *= 2;
                repeats = 0;
            }
            return false;
        }
        laps = 0;
        if (repeats++ == 0) {
            countsBefore = Probe.COUNTS.clone();
            depth = new Throwable().getStackTrace().length;
        }
        // Calls that return to older ones of the same method show as a change in depth.
        if (repeats != REPEATS || depth >= DEEPEST_TRACE || depth != new Throwable().getStackTrace().length) {
            return false;
        }
        circle = Tally.difference(countsBefore).pairs();
        return true;
    }
}
