package org.mutastic.probe;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Initialises classes in a loader of their own, and says what that left in static fields. */
public final class Inspection {
    private static volatile Inspection current;

    private final ClassLoader loader;
    private final List<Class<?>> initialised = new ArrayList<>();

    private Inspection(ClassLoader loader) {
        this.loader = loader;
    }

    /** A hash per field of each class that was initialised on the way. It is the same only for the same contents. */
    public static Map<Field, Long> of(List<String> classNames, ClassLoader loader) throws ReflectiveOperationException {
        Inspection inspection = new Inspection(loader);
        current = inspection;
        try {
            for (String name : classNames) {
                Class.forName(name, true, loader);
            }
        } finally {
            current = null;
        }
        return inspection.prints();
    }

    /** Whether this newly initialised class is one of an inspection's. */
    static boolean claims(Class<?> type) {
        Inspection inspection = current;
        return inspection != null && type != null && type.getClassLoader() == inspection.loader
                && inspection.initialised.add(type);
    }

    private Map<Field, Long> prints() throws IllegalAccessException {
        Map<Field, Long> prints = new LinkedHashMap<>();
        Map<Object, String> holders = new IdentityHashMap<>();
        for (Class<?> type : initialised) {
            for (Field field : Fingerprint.fieldsOf(type, true)) {
                Snapshot contents = new Snapshot(Collections.singleton(field.get(null)));
                prints.put(field, contents.print(holders, type.getName() + '.' + field.getName()));
            }
        }
        return prints;
    }
}
