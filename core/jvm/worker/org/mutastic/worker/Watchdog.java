package org.mutastic.worker;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells the core how much processor time a long test's busiest thread has had. Unlike the time on the clock, that does
 * not grow when the machine is busy with something else.
 */
final class Watchdog extends Thread {
    private static final long PERIOD_MILLIS = 50;

    private final Wire wire;
    private final Map<Long, Long> firstSeen = new HashMap<>();
    private boolean isRunning;
    private int periods;

    Watchdog(Wire wire) {
        // Outside the tests' thread group, whose threads some tests count.
        super(Thread.currentThread().getThreadGroup().getParent(), "mutastic");
        this.wire = wire;
        setDaemon(true);
        start();
    }

    synchronized void restart() {
        isRunning = true;
        periods = 0;
        firstSeen.clear();
    }

    synchronized void rest() {
        isRunning = false;
    }

    @Override
    public void run() {
        while (true) {
            try {
                Thread.sleep(PERIOD_MILLIS);
                if (isLong()) {
                    report(ManagementFactory.getThreadMXBean());
                }
            } catch (InterruptedException | OutOfMemoryError passing) {
                continue;
            } catch (LinkageError noManagementModule) {
                return;
            }
        }
    }

    /** Loading the management classes is slow, so quick tests are spared it. */
    private synchronized boolean isLong() {
        return isRunning && ++periods > 4;
    }

    private synchronized void report(ThreadMXBean threads) {
        long busiest = 0;
        for (long id : threads.getAllThreadIds()) {
            long nanos = threads.getThreadCpuTime(id);
            firstSeen.putIfAbsent(id, nanos);
            busiest = Math.max(busiest, nanos - firstSeen.get(id));
        }
        if (isRunning) {
            wire.send(Wire.Report.BUSY, busiest / 1000);
            wire.flush();
        }
    }
}
