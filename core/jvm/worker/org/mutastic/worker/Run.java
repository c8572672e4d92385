package org.mutastic.worker;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.mutastic.probe.Fuel;
import org.mutastic.probe.Laps;
import org.mutastic.probe.Link;
import org.mutastic.probe.Statics;
import org.mutastic.probe.Tally;

/**
 * One command's run of some units. Frameworks open and close scopes (a class, a unit), and what the probes counted
 * between two such moments is credited to the units under the scope.
 */
final class Run {
    private static final int RECORDS = 1;
    private static final int STOPS_AT_FAILURE = 2;
    private static final int STREAMS = 4;
    private static final int WATCHES_LAPS = 8;
    private static final int PAUSES = 16;
    private static final int TRACES = 32;
    private static final int INSPECTS = 64;

    private final Wire wire;
    private final Watchdog watchdog;
    private final int flags;
    private final int mutant;
    private final long fuel;
    private final int caseLimit;
    private final Set<String> chosenCases;
    private final int[] liveMethods;
    private final int[] watched;

    private final Deque<Scope> scopes = new ArrayDeque<>();
    private final BitSet passed = new BitSet();
    private StateWatch state;
    private int[] latest = {0};
    private long since;
    private int cases;
    private int casesOfUnit;
    private volatile boolean stopped;

    private static final class Scope {
        private int[] positions;
        private boolean isUnit;
        private boolean hadChild;
    }

    Run(Wire wire, Watchdog watchdog) throws IOException {
        this.wire = wire;
        this.watchdog = watchdog;
        flags = wire.readInt();
        mutant = wire.readInt();
        fuel = wire.readLong();
        caseLimit = wire.readInt();
        chosenCases = new HashSet<>(wire.readTexts());
        liveMethods = wire.readInts();
        watched = wire.readInts();
        Arrays.sort(watched);
    }

    /** Code that discovery runs is run once, as an initialiser is. */
    static void reportDiscovery(Wire wire) throws IOException {
        wire.send(Wire.Report.INIT, -1, 0, 0L, Tally.take().pairs());
        for (Tally initialiser : Tally.takeInitialisers()) {
            report(wire, initialiser, 0, initialiser.pairs());
        }
    }

    private static void report(Wire wire, Tally initialiser, int position, int[] pairs) {
        wire.send(Wire.Report.INIT, initialiser.wovenClass, position, (long) initialiser.depth, pairs);
        initialiser.fields.forEach((field, hash) ->
                wire.send(Wire.Report.OUTLINE, hash, field.getDeclaringClass().getName(), field.getName()));
    }

    void start(List<Unit> units) throws IOException {
        for (int i = 0; i < units.size(); i++) {
            units.get(i).position = i;
        }
        state = (flags & (RECORDS | STOPS_AT_FAILURE)) == RECORDS ? new StateWatch(wire) : null;
        Tally.take();
        Link.activate(mutant, liveMethods, (flags & (RECORDS | WATCHES_LAPS)) != 0);
        refuel();
        watchdog.restart();
        since = System.nanoTime();
    }

    /** Starts what several units share, such as their class's set-up. */
    synchronized void open(List<Unit> units) {
        open(units, false);
    }

    private void open(List<Unit> units, boolean isUnit) {
        Scope scope = new Scope();
        scope.isUnit = isUnit;
        scope.positions = new int[units.size()];
        for (int i = 0; i < units.size(); i++) {
            scope.positions[i] = units.get(i).position;
        }
        // Before a first child comes its parent's set-up. Before a later one comes its own, such as its instance.
        Scope parent = scopes.peek();
        Scope owner = parent == null || parent.hadChild ? scope : parent;
        credit(owner.positions, owner.isUnit);
        if (owner == parent) {
            lookAtState(scope.positions[0], true, true);
        }
        if (parent != null) {
            parent.hadChild = true;
        } else if ((flags & PAUSES) != 0) {
            pause(scope.positions[0]);
        }
        scopes.push(scope);
        latest = scope.positions;
    }

    synchronized void begin(Unit unit) {
        open(Collections.singletonList(unit), true);
        casesOfUnit = 0;
        wire.send(Wire.Report.BEGIN, unit.position);
        if ((flags & STREAMS) != 0) {
            wire.flush();
        }
    }

    synchronized void close() {
        Scope scope = scopes.pop();
        latest = scope.positions;
        credit(latest, scope.isUnit);
        // What a tear-down reaches is credited to each of its units, so naming one of them is enough.
        lookAtState(latest[latest.length - 1], scopes.isEmpty(), false);
        if ((flags & STREAMS) != 0) {
            wire.flush();
        }
    }

    synchronized void skip(Unit unit) {
        wire.send(Wire.Report.SKIPPED, unit.position);
    }

    synchronized void countCase() {
        cases++;
        stopped |= ++casesOfUnit == caseLimit;
    }

    /** The only cases to run; empty for all. */
    Set<String> chosenCases() {
        return chosenCases;
    }

    /** A failure in the innermost open scope. `what` names the test case, if the unit has several. */
    synchronized void fail(String what, Throwable failure) {
        if (stopped) {
            return;
        }
        stopped = (flags & STOPS_AT_FAILURE) != 0;
        int[] positions = scopes.isEmpty() ? latest : scopes.peek().positions;
        String text = stopped ? Failures.describe(failure) : Failures.describeWithTrace(failure);
        wire.send(Wire.Report.FAILED, positions, casesOfUnit, what, text, Failures.causes(failure));
    }

    boolean inspects() {
        return (flags & INSPECTS) != 0;
    }

    boolean isStopped() {
        return stopped;
    }

    synchronized void finish() throws IOException {
        while (!scopes.isEmpty()) {
            close();
        }
        credit(new int[] {latest[latest.length - 1]}, false);
        if ((flags & TRACES) != 0) {
            int[] pairs = new int[2 * passed.cardinality()];
            for (int i = 0, probe = -1; i < pairs.length; i += 2) {
                probe = passed.nextSetBit(probe + 1);
                pairs[i] = probe;
            }
            wire.send(Wire.Report.TRACE, pairs);
        }
        Fuel.refill(Long.MAX_VALUE, false);
        Link.activate(-1, new int[0], false);
        int left = Statics.guard(mutant != -1);
        if (left != 0) {
            wire.send(Wire.Report.LEFT, left);
        }
        watchdog.rest();
    }

    private void lookAtState(int position, boolean mustLook, boolean isAfterSetUp) {
        try {
            if (state != null) {
                state.after(position, mustLook, isAfterSetUp);
                since = System.nanoTime();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void pause(int position) {
        watchdog.rest();
        wire.send(Wire.Report.PAUSED, position);
        wire.flush();
        try {
            wire.readInt();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        watchdog.restart();
        since = System.nanoTime();
    }

    private long refuel() {
        return Fuel.refill(fuel, (flags & WATCHES_LAPS) != 0);
    }

    private void credit(int[] positions, boolean isOwn) {
        long now = System.nanoTime();
        if ((flags & STREAMS) != 0) {
            watchdog.restart();
        }
        long turns = refuel();
        if (turns < 0) {
            stopped = true;
            wire.send(Wire.Report.SPUN, positions[0]);
        }
        int[] circle = (flags & WATCHES_LAPS) != 0 ? Laps.takeCircle() : null;
        if (circle != null) {
            wire.send(Wire.Report.CIRCLE, Laps.flags(), circle);
        }
        try {
            int[] pairs = select(Tally.take());
            if (pairs.length > 0 || (flags & STREAMS) != 0) {
                wire.send(isOwn ? Wire.Report.SPAN : Wire.Report.SHARED_SPAN, positions, (now - since) / 1000,
                        Math.max(turns, 0), cases, pairs);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (Tally initialiser : Tally.takeInitialisers()) {
            report(wire, initialiser, positions[0], select(initialiser));
        }
        cases = 0;
        since = System.nanoTime();
    }

    private int[] select(Tally tally) {
        int[] pairs = tally.pairs();
        if ((flags & RECORDS) != 0) {
            return pairs;
        }
        int kept = 0;
        for (int i = 0; i < pairs.length; i += 2) {
            passed.set(pairs[i]);
            if (Arrays.binarySearch(watched, pairs[i]) >= 0) {
                pairs[kept++] = pairs[i];
                pairs[kept++] = pairs[i + 1];
            }
        }
        return Arrays.copyOf(pairs, kept);
    }
}
