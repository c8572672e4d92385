package org.mutastic.probe;

import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Counts taken from the probes. What a class initialiser reaches is kept apart from what the test around it does. */
public final class Tally {
    /** The initialisers that are running, innermost last. Threads share it, which can only credit them too much. */
    private static final List<Tally> RUNNING = new ArrayList<>();

    private static List<Tally> finished = new ArrayList<>();
    private static Tally outside = new Tally(-1);

    /** The class whose initialiser this is, or -1. */
    public final int wovenClass;

    /** How many initialisers were running around it. */
    public final int depth = RUNNING.size();
    /** What it left in its class's fields, if that was noted. */
    public Map<Field, Long> fields = Collections.emptyMap();

    private int[] pairs = new int[16];
    private int size;

    private Tally(int wovenClass) {
        this.wovenClass = wovenClass;
    }

    /** A probe, its count, a probe, its count and so on. A probe may come more than once. */
    public int[] pairs() {
        return Arrays.copyOf(pairs, size);
    }

    /** What was counted outside initialisers since the last call, in children too. */
    public static synchronized Tally take() throws IOException {
        drain();
        Tally taken = outside;
        outside = new Tally(-1);
        Link.collect(taken);
        return taken;
    }

    /** The initialisers that have ended since the last call. */
    public static synchronized List<Tally> takeInitialisers() {
        List<Tally> taken = finished;
        finished = new ArrayList<>();
        return taken;
    }

    /** Everything as one, for a child: each of them runs its initialisers anew. */
    static synchronized Tally takeAll() {
        drain();
        Tally all = new Tally(-1);
        List<Tally> parts = takeInitialisers();
        parts.add(outside);
        parts.addAll(RUNNING);
        for (Tally part : parts) {
            for (int i = 0; i < part.size; i += 2) {
                all.add(part.pairs[i], part.pairs[i + 1]);
            }
            part.size = 0;
        }
        return all;
    }

    /** What has been counted since the counters stood like this. */
    static Tally difference(int[] before) {
        Tally since = new Tally(-1);
        for (int probe = 0; probe < before.length; probe++) {
            if (Probe.COUNTS[probe] != before[probe]) {
                since.add(probe, Probe.COUNTS[probe] - before[probe]);
            }
        }
        return since;
    }

    static synchronized void beginInit(int wovenClass) {
        drain();
        RUNNING.add(new Tally(wovenClass));
    }

    static synchronized void endInit(Map<Field, Long> fields) {
        drain();
        Tally ended = RUNNING.remove(RUNNING.size() - 1);
        ended.fields = fields == null ? ended.fields : fields;
        finished.add(ended);
    }

    static synchronized boolean isInitialising() {
        return !RUNNING.isEmpty();
    }

    void add(int probe, int count) {
        if (size == pairs.length) {
            pairs = Arrays.copyOf(pairs, size * 2);
        }
        pairs[size++] = probe;
        pairs[size++] = count;
    }

    private static void drain() {
        Tally into = RUNNING.isEmpty() ? outside : RUNNING.get(RUNNING.size() - 1);
        int[] counts = Probe.COUNTS;
        for (int chunk = 0; chunk < Probe.MOVED.length; chunk++) {
            if (!Probe.ARE_FEW && !Probe.MOVED[chunk]) {
                continue;
            }
            Probe.MOVED[chunk] = false;
            for (int probe = chunk << 6, end = Math.min(probe + 64, counts.length); probe < end; probe++) {
                if (counts[probe] != 0) {
                    into.add(probe, counts[probe]);
                    counts[probe] = 0;
                }
            }
        }
    }
}
