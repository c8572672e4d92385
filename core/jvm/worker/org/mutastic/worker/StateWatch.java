package org.mutastic.worker;

import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import org.mutastic.probe.Statics;
import org.mutastic.probe.Tally;

/**
 * Reports which units of a recording left static state changed. Where looking takes longer than the tests do, it looks
 * less often, and names all the units since the last look.
 */
final class StateWatch {
    private static final int REPLACED = 1;
    private static final int IN_SET_UP = 2;
    private static final int TEST_TIME_PER_LOOK = 8;

    private final Wire wire;
    private final Set<Integer> positions = new TreeSet<>();
    private long nextLook;

    StateWatch(Wire wire) {
        this.wire = wire;
        Statics.takeChanged();
        Statics.haveSettingsChanged();
    }

    void after(int position, boolean mustLook, boolean isAfterSetUp) throws IOException {
        if (Statics.haveSettingsChanged()) {
            wire.send(Wire.Report.KEPT, new int[] {position}, isAfterSetUp ? IN_SET_UP : 0, "", "");
        }
        int flags = isAfterSetUp && positions.isEmpty() ? IN_SET_UP : 0;
        positions.add(position);
        long start = System.nanoTime();
        if (!mustLook && nextLook != 0 && start - nextLook < 0) {
            return;
        }
        for (Statics changed : Statics.takeChanged()) {
            int[] since = positions.stream().mapToInt(Integer::intValue).toArray();
            String owner = changed.field.getDeclaringClass().getName();
            String name = changed.field.getName();
            wire.send(Wire.Report.KEPT, since, flags | (changed.wasReplaced ? REPLACED : 0), owner, name);
        }
        // A view of a project's collection calls the project.
        Tally.take();
        positions.clear();
        long end = System.nanoTime();
        nextLook = end + TEST_TIME_PER_LOOK * (end - start);
    }
}
