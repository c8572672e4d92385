package org.mutastic.probe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;

/**
 * Watches for a loop that comes back to its head, time after time, with the same locals in the same call (Brent's
 * method). It then says which probes were passed meanwhile; the core knows whether any of them changes the heap.
 * In case they do, it also says whether all that the loop can reach was the same in two of those laps.
 */
public final class Laps {
    /** There is no other thread of the tests. */
    public static final int ALONE = 4;
    /** There is none but those of pools, waiting for work. */
    public static final int AT_REST = 8;

    private static final int REPEATS = 32;
    /** 24 laps before the last, which is a multiple of most short periods. */
    private static final int FIRST_SNAPSHOT = 8;

    private static final int DEEPEST_TRACE = 1000;
    private static final long SETTLING_NANOS = 50_000_000;

    private static final Map<Long, Laps> LOOPS = new HashMap<>();
    private static long noted;
    private static final List<Object> NOTED_OBJECTS = new ArrayList<>();
    private static int[] circle;
    private static int flags;
    private static IntSupplier company = () -> 0;

    private long kept;
    private int laps;
    private int patience = 1;
    private int repeats;
    private int depth;
    private int[] countsBefore;
    private Snapshot snapshot;

    private Laps() {}

    /** The (probe, count) pairs of a circle that was seen since the last call, or null. */
    public static synchronized int[] takeCircle() {
        int[] taken = circle;
        circle = null;
        LOOPS.clear();
        return taken;
    }

    /** Of that circle: those of the snapshots, and those that say what other threads there were. */
    public static synchronized int flags() {
        return flags;
    }

    public static synchronized void askForCompany(IntSupplier threads) {
        company = threads;
    }

    static synchronized void note(long value) {
        noted = (Long.rotateLeft(noted, 29) ^ value) * 0x9E3779B97F4A7C15L + 1;
    }

    static synchronized void note(Object value) {
        NOTED_OBJECTS.add(value);
        boolean isValue = value instanceof String || value instanceof Integer || value instanceof Long
                || value instanceof Character || value instanceof java.math.BigInteger;
        note(isValue ? value.hashCode() : System.identityHashCode(value));
        note(value instanceof String ? ((String) value).length() : 0);
    }

    /** Whether the loop has now gone round its circle often enough. */
    static synchronized boolean lap(int method, int loop) {
        // A new call with the same arguments is no repeat.
        note(Probe.COUNTS[method]);
        note(System.identityHashCode(Thread.currentThread()));
        long state = noted;
        noted = 0;
        Long key = (long) method << 32 | loop;
        if (!LOOPS.containsKey(key)) {
            LOOPS.put(key, new Laps());
        }
        boolean closes = LOOPS.get(key).closesCircle(state);
        NOTED_OBJECTS.clear();
        return closes;
    }

    private static Snapshot takeSnapshot() {
        try {
            NOTED_OBJECTS.addAll(Statics.values());
            return new Snapshot(NOTED_OBJECTS);
        } catch (IllegalAccessException | LinkageError unreadable) {
            return null;
        }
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
        snapshot = repeats == FIRST_SNAPSHOT ? takeSnapshot() : snapshot;
        // Calls that return to older ones of the same method show as a change in depth.
        if (repeats != REPEATS || depth >= DEEPEST_TRACE || depth != new Throwable().getStackTrace().length) {
            return false;
        }
        circle = Tally.difference(countsBefore).pairs();
        flags = company.getAsInt();
        if (flags == AT_REST) {
            // A pool's thread that has just been given work still looks idle.
            LockSupport.parkNanos(SETTLING_NANOS);
            flags = company.getAsInt();
        }
        Snapshot last = takeSnapshot();
        flags |= last == null || snapshot == null ? 0 : last.compareWith(snapshot);
        return true;
    }
}
