package org.mutastic.probe;

/**
 * What woven code calls. It sits on the boot class path and uses nothing but the JDK, so that every class loader sees
 * the same one. The methods that run often are short enough for C1 to inline. Counters race between threads on purpose:
 * a lost count costs at most a slower way to the same verdict.
 */
public final class Probe {
    /** Per method probe: whether the method runs its live body. */
    static final boolean[] LIVE = new boolean[Link.PROBES];

    static final int[] COUNTS = new int[Link.PROBES];
    /** Per 64 counters: whether one may have moved, so that collecting them need not read them all. */
    static final boolean[] MOVED = new boolean[(Link.PROBES >> 6) + 1];
    /** Reading this few takes microseconds, and is cheaper than a second store in every hot loop. */
    static final boolean ARE_FEW = Link.PROBES < 12_000;

    static int active = -1;
    static boolean watchesLaps;
    static long fuel = Long.MAX_VALUE;

    static {
        Link.attachChild();
    }

    private Probe() {}

    /** Starts every method, and says whether to run its live body. */
    public static boolean enter(int method) {
        pass(method);
        return LIVE[method];
    }

    /** Starts each block of a live body. */
    public static void pass(int probe) {
        COUNTS[probe]++;
        if (!ARE_FEW) {
            MOVED[probe >> 6] = true;
        }
    }

    /** Stands at each mutant of a live body, and says whether to run the mutant's code in place of the original. */
    public static boolean on(int mutant) {
        pass(mutant);
        if (mutant != active) {
            return false;
        }
        turn();
        return true;
    }

    /** Stands before each backward jump. It throws once the test has looped far more than it does unmutated. */
    public static void turn() {
        if (--fuel < 0) {
            Fuel.spent();
        }
    }

    /** Counts `change` if the original code and a mutant's give different values, or take different branches. */
    public static void compare(int original, int mutated, int change) {
        if (original != mutated) {
            pass(change);
        }
    }

    /** As for ints. A float or double is compared by its raw bits. */
    public static void compare(long original, long mutated, int change) {
        if (original != mutated) {
            pass(change);
        }
    }

    /** As for ints. Equal objects can still be told apart, so only the same one is no change. */
    public static void compare(Object original, Object mutated, int change) {
        if (original != mutated) {
            pass(change);
        }
    }

    /** Counts `change` if a condition's outcome is one of `outcomes`: 1 for less, 2 for equal, 4 for greater. */
    public static void branch(int left, int right, int outcomes, int change) {
        if ((outcomes & (left < right ? 1 : left == right ? 2 : 4)) != 0) {
            pass(change);
        }
    }

    /** As for ints. Objects that are not the same count as greater. */
    public static void branch(Object left, Object right, int outcomes, int change) {
        if ((outcomes & (left == right ? 2 : 4)) != 0) {
            pass(change);
        }
    }

    /** Keeps a division that is run only to be compared from throwing. A zero divisor counts as a change. */
    public static int divisor(int divisor, int change) {
        if (divisor != 0) {
            return divisor;
        }
        pass(change);
        return 1;
    }

    /** As for ints. */
    public static long divisor(long divisor, int change) {
        return divisor != 0 ? divisor : divisor(0, change);
    }

    /** Stands at the head of each loop of a live body, and says whether to `note` its locals and call `lap`. */
    public static boolean watchesLaps() {
        return watchesLaps;
    }

    public static void note(int local) {
        Laps.note(local);
    }

    public static void note(long local) {
        Laps.note(local);
    }

    public static void note(float local) {
        Laps.note(Float.floatToRawIntBits(local));
    }

    public static void note(double local) {
        Laps.note(Double.doubleToRawLongBits(local));
    }

    public static void note(Object local) {
        Laps.note(local);
    }

    /** Once the loop is seen to go in a circle, its next turn throws. */
    public static void lap(int method, int loop) {
        if (Laps.lap(method, loop)) {
            watchesLaps = false;
            fuel = 0;
        }
    }

    /** Starts a class initialiser, before its `enter`. */
    public static void beginInit(int wovenClass) {
        Tally.beginInit(wovenClass);
    }

    /** Ends a class initialiser, also one that throws; its class is then null. */
    public static void endInit(Class<?> initialised) {
        if (!Inspection.claims(initialised)) {
            Statics.watch(initialised);
        }
        Tally.endInit(initialised != null && Link.isRecording() ? Statics.outline(initialised) : null);
    }
}
