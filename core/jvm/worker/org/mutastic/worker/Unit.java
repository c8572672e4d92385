package org.mutastic.worker;

/** The least that can run by itself: a test method with all its cases, or a class whose tests belong together. */
final class Unit {
    final Framework framework;
    /** The same in every JVM. */
    final String key;

    final String name;
    /** The class to search in order to find it again; empty if it takes a search of all. */
    final String className;
    /** What its framework needs in order to run it. */
    final Object handle;

    /** Its place in the current run. */
    int position;

    Unit(Framework framework, String key, String name, String className, Object handle) {
        this.framework = framework;
        this.key = key;
        this.name = name;
        this.className = className;
        this.handle = handle;
    }

    static Unit ofClass(Framework framework, String prefix, Class<?> type) {
        return new Unit(framework, prefix + ':' + type.getName(), type.getName(), type.getName(), type);
    }
}
