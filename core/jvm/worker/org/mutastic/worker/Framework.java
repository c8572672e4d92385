package org.mutastic.worker;

import java.util.Collections;
import java.util.List;

/** A way of finding and running tests. */
interface Framework {
    /** The units in these classes, in the order in which the build runs them. */
    List<Unit> discover(List<Class<?>> classes);

    /** Just this unit, if that is quicker than a search of its class; else none. */
    default List<Unit> rediscover(String key) {
        return Collections.emptyList();
    }

    /** Runs its own units in the given order, telling `run` what happens, until that is stopped. */
    void run(List<Unit> units, Run run);
}
