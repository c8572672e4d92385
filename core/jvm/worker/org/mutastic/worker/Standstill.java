package org.mutastic.worker;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.mutastic.probe.Laps;

/** Tells when a JVM can never go on: every thread waits for another, and none has a time limit or reads input. */
final class Standstill {
    /** A thread that was just woken still shows as waiting until it gets a core. */
    private static final int LOOKS = 6;

    /** The JVM's own threads, which wait on the collector and on signals. */
    private final Set<Thread> housekeepers = new HashSet<>();

    private long nanosBefore;
    private int stillLooks;

    /** On the thread that will run the tests, before any has. */
    Standstill() {
        ThreadGroup all = Thread.currentThread().getThreadGroup().getParent();
        Thread[] threads = new Thread[all.activeCount() + 8];
        for (int i = all.enumerate(threads) - 1; i >= 0; i--) {
            housekeepers.add(threads[i]);
        }
        housekeepers.remove(Thread.currentThread());
        Laps.askForCompany(this::company);
    }

    /** `nanos` is the processor time of all threads but the caller. */
    boolean isReached(long nanos) {
        stillLooks = nanos == nanosBefore ? stillLooks + 1 : 0;
        nanosBefore = nanos;
        if (stillLooks == 0 || stillLooks % LOOKS != 0) {
            return false;
        }
        for (Map.Entry<Thread, StackTraceElement[]> each : Thread.getAllStackTraces().entrySet()) {
            Thread thread = each.getKey();
            boolean waits = thread.getState() == Thread.State.WAITING || thread.getState() == Thread.State.BLOCKED;
            StackTraceElement[] frames = each.getValue();
            boolean isIdle = isInTheJdk(frames) && (housekeepers.contains(thread) || awaitsWork(frames));
            if (!waits && !isIdle && thread != Thread.currentThread()) {
                return false;
            }
        }
        return true;
    }

    /** ALONE and AT_REST, as far as they hold for the caller now. */
    int company() {
        int flags = Laps.ALONE | Laps.AT_REST;
        for (Map.Entry<Thread, StackTraceElement[]> each : Thread.getAllStackTraces().entrySet()) {
            Thread thread = each.getKey();
            if (thread != Thread.currentThread() && !housekeepers.contains(thread) && !(thread instanceof Watchdog)) {
                flags &= awaitsWork(each.getValue()) ? Laps.AT_REST : 0;
            }
        }
        return flags;
    }

    /** A pool's thread has a time limit, but only to end itself. One that waits for a delayed task will run it. */
    private static boolean awaitsWork(StackTraceElement[] frames) {
        for (StackTraceElement frame : frames) {
            String place = frame.getClassName() + '.' + frame.getMethodName();
            if (place.contains("Delay")) {
                return false;
            }
            if (place.endsWith(".ForkJoinPool.awaitWork") || place.endsWith(".ThreadPoolExecutor.getTask")) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInTheJdk(StackTraceElement[] frames) {
        for (StackTraceElement frame : frames) {
            if (!frame.getClassName().startsWith("java.") && !frame.getClassName().startsWith("jdk.")) {
                return false;
            }
        }
        return true;
    }
}
