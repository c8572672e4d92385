package org.mutastic.worker;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells the core how much processor time a long test's busiest thread has had, with its pauses for garbage. Unlike the
 * time on the clock, that hardly grows when the machine is busy with something else.
 */
final class Watchdog extends Thread {
    private static final long PERIOD_MILLIS = 50;
    /** Stands for the collector among the threads. */
    private static final long COLLECTOR = -1;

    private final Wire wire;
    private final Map<Long, Long> firstSeen = new HashMap<>();
    private final Standstill standstill = new Standstill();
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
        long others = 0;
        for (long id : threads.getAllThreadIds()) {
            long nanos = threads.getThreadCpuTime(id);
            firstSeen.putIfAbsent(id, nanos);
            others += id == getId() ? 0 : nanos;
            busiest = Math.max(busiest, nanos - firstSeen.get(id));
        }
        long collecting = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            collecting += collector.getName().endsWith("Cycles") ? 0 : collector.getCollectionTime() * 1_000_000;
        }
        firstSeen.putIfAbsent(COLLECTOR, collecting);
        if (isRunning) {
            wire.send(Wire.Report.BUSY, (busiest + collecting - firstSeen.get(COLLECTOR)) / 1000,
                    standstill.isReached(others) ? 1 : 0);
            wire.flush();
        }
    }
}
