package org.mutastic.worker;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** What a run leaves behind that would weigh on the next ones: a thread that goes on working, or a full heap. */
final class Leftovers {
    private static final int SETTLING_STEPS = 40;
    private static final long STEP_NANOS = 5_000_000;
    private static final int MOST_THREADS = 2000;
    private static final long HEAP_SLACK = 512L << 20;

    /** What the heap held after the first full collection. */
    private static long heapFloor = -1;

    private final List<Thread> before = threads();

    /** What is left, in words; empty if nothing. */
    String find() {
        List<Thread> after = threads();
        if (after.size() > MOST_THREADS) {
            return "its tests keep leaving threads behind";
        }
        for (Thread thread : after) {
            if (!before.contains(thread) && !settles(thread)) {
                return "it left a thread running";
            }
        }
        return isHeapGrowing() ? "the heap keeps growing" : "";
    }

    private static boolean settles(Thread thread) {
        for (int step = 0; step < SETTLING_STEPS; step++) {
            if (thread.getState() != Thread.State.RUNNABLE || isWaitingForInput(thread)) {
                return true;
            }
            LockSupport.parkNanos(STEP_NANOS);
        }
        return false;
    }

    private static boolean isWaitingForInput(Thread thread) {
        StackTraceElement[] frames = thread.getStackTrace();
        return frames.length == 0 || frames[0].isNativeMethod();
    }

    private static boolean isHeapGrowing() {
        Runtime runtime = Runtime.getRuntime();
        long limit = Math.min(2 * Math.max(heapFloor, 0) + HEAP_SLACK, runtime.maxMemory() / 10 * 8);
        if (runtime.totalMemory() - runtime.freeMemory() < limit) {
            return false;
        }
        runtime.gc();
        long used = runtime.totalMemory() - runtime.freeMemory();
        heapFloor = heapFloor < 0 ? used : heapFloor;
        return used > limit / 10 * 9;
    }

    private static List<Thread> threads() {
        Thread[] threads = new Thread[Thread.activeCount() + 8];
        return Arrays.asList(threads).subList(0, Thread.enumerate(threads));
    }
}
