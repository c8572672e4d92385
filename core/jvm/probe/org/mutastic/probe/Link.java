package org.mutastic.probe;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Arrays;

/**
 * Ties a JVM to its worker through one file on the class path, which a JVM that a test starts inherits with it.
 * The file holds ints: the number of probes, the active mutant, then the (probe, count) pairs that children append.
 */
public final class Link {
    private static final int HEADER_BYTES = 8;
    private static final long REPORT_MILLIS = 20;
    private static final File FILE = find();
    private static final RandomAccessFile OPEN = open();
    static final int PROBES = readInt(0);

    private static boolean isWorker;
    private static boolean wereAllLive;
    private static int[] wereLive = {};
    private static long readUpTo = HEADER_BYTES;

    private Link() {}

    /** The worker calls this before any woven code runs. Every other JVM is a test's child. */
    public static void claim() {
        isWorker = true;
    }

    /** Turns a mutant on, here and in children that start from now on; -1 is none. Only these methods run live. */
    public static void activate(int mutant, int[] liveMethods, boolean allLive) throws IOException {
        if (allLive || wereAllLive) {
            Arrays.fill(Probe.LIVE, allLive);
        }
        for (int method : wereLive) {
            Probe.LIVE[method] = allLive;
        }
        for (int method : liveMethods) {
            Probe.LIVE[method] = true;
        }
        wereAllLive = allLive;
        wereLive = liveMethods;
        if (Probe.active != mutant) {
            Probe.active = mutant;
            OPEN.seek(4);
            OPEN.write(new byte[] {(byte) (mutant >> 24), (byte) (mutant >> 16), (byte) (mutant >> 8), (byte) mutant});
        }
    }

    static boolean isRecording() {
        return wereAllLive;
    }

    /** Adds what children have reported since the last call. */
    static void collect(Tally tally) throws IOException {
        for (long end = OPEN.length(); readUpTo + 8 <= end; readUpTo += 8) {
            tally.add(readInt(readUpTo), readInt(readUpTo + 4));
        }
    }

    static void attachChild() {
        if (isWorker) {
            return;
        }
        Arrays.fill(Probe.LIVE, true);
        Probe.active = readInt(4);
        Thread reporter = new Thread(Link::reportUntilExit, "mutastic");
        reporter.setDaemon(true);
        reporter.start();
        Runtime.getRuntime().addShutdownHook(new Thread(Link::report));
    }

    /** A child may be killed, and then runs no shutdown hook. */
    private static void reportUntilExit() {
        try {
            while (true) {
                Thread.sleep(REPORT_MILLIS);
                report();
            }
        } catch (InterruptedException stop) {
            report();
        }
    }

    private static synchronized void report() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream file = new FileOutputStream(FILE, true)) {
            DataOutputStream ints = new DataOutputStream(bytes);
            for (int value : Tally.takeAll().pairs()) {
                ints.writeInt(value);
            }
            bytes.writeTo(file);
        } catch (IOException workerIsGone) {
            return;
        }
    }

    private static File find() {
        URL url = ClassLoader.getSystemResource("mutastic.link");
        if (url == null) {
            throw new IllegalStateException("Woven classes need the whole class path of the test JVM.");
        }
        try {
            return new File(url.toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static RandomAccessFile open() {
        try {
            return new RandomAccessFile(FILE, "rw");
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static int readInt(long position) {
        try {
            OPEN.seek(position);
            return OPEN.readInt();
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
