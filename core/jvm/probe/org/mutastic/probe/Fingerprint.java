package org.mutastic.probe;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A hash of what an object holds. It reads the fields of the project's objects and the contents of arrays, collections
 * and the JDK's plain holders. Any other object stands for itself, since asking it might change it.
 */
final class Fingerprint {
    private static final int MOST_VALUES = 20_000;
    private static final int DEEPEST = 40;
    private static final Map<Class<?>, List<Field>> FIELDS = new HashMap<>();

    private final Set<String> projectClasses;
    private final Map<Object, Object> seen = new IdentityHashMap<>();
    private final boolean tellsIdentities;
    private Undo undo = Undo.NONE;
    private int values;

    /** Without `tellsIdentities`, other objects are all alike, and the hash holds across JVMs. */
    Fingerprint(Set<String> projectClasses, boolean tellsIdentities) {
        this.tellsIdentities = tellsIdentities;
        this.projectClasses = projectClasses;
    }

    /** Has it note the fields and arrays that it reads. */
    Fingerprint noting(Undo notes) {
        undo = notes;
        return this;
    }

    /** How many values it has read. */
    int size() {
        return values;
    }

    /** The fields of this class alone that can be read. */
    static List<Field> fieldsOf(Class<?> type, boolean areStatic) {
        List<Field> fields = new ArrayList<>();
        try {
            LayerOpener.open(type);
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) == areStatic) {
                    field.setAccessible(true);
                    fields.add(field);
                }
            }
        } catch (LinkageError | RuntimeException unreadable) {
            fields.clear();
        }
        return fields;
    }

    static boolean isValue(Object value) {
        return value == null || value instanceof String || value instanceof Boolean || value instanceof Character
                || value instanceof Number && value.getClass().getName().startsWith("java.lang.");
    }

    /** Not hashCode(), which is 0 for each of "", 0 and -1L. */
    static long ofValue(Object value) {
        if (value == null) {
            return 0;
        }
        long hash = value.getClass().getName().hashCode();
        if (value instanceof Long) {
            return mix(hash, (Long) value);
        }
        if (value instanceof Double) {
            return mix(hash, Double.doubleToRawLongBits((Double) value));
        }
        return mix(mix(hash, value instanceof String ? ((String) value).length() : 0), value.hashCode());
    }

    static long mix(long hash, long value) {
        long product = (hash + value + 1) * 0x9E3779B97F4A7C15L;
        return product ^ product >>> 29;
    }

    long of(Object value, int depth) throws IllegalAccessException {
        values++;
        if (isValue(value)) {
            return ofValue(value);
        }
        if (depth > DEEPEST || seen.put(value, value) != null) {
            return 1;
        }
        long hash = 1;
        Class<?> type = value.getClass();
        boolean isLibrarys = !projectClasses.contains(type.getName());
        for (; projectClasses.contains(type.getName()); type = type.getSuperclass()) {
            if (!FIELDS.containsKey(type)) {
                FIELDS.put(type, fieldsOf(type, false));
            }
            for (Field field : FIELDS.get(type)) {
                undo.note(field, value);
                hash = 31 * hash + of(field.get(value), depth + 1);
            }
        }
        // A project's class that extends ArrayList, say, keeps its contents there.
        return isLibrarys || type != Object.class && !Modifier.isAbstract(type.getModifiers())
                ? hash + ofContents(value, depth + 1)
                : hash;
    }

    private long ofContents(Object value, int depth) throws IllegalAccessException {
        long hash = 1;
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value) && values < MOST_VALUES; i++) {
                undo.note(value, i);
                hash = 31 * hash + of(Array.get(value, i), depth);
            }
        } else if (value instanceof Map) {
            Map<?, ?> map = (Map<?, ?>) value;
            hash = 31 * ofContents(map.keySet(), depth) + ofContents(map.values(), depth);
        } else if (value instanceof Collection) {
            hash = ((Collection<?>) value).size();
            for (Object item : (Collection<?>) value) {
                if (values >= MOST_VALUES) {
                    break;
                }
                hash = 31 * hash + of(item, depth);
            }
        } else if (value instanceof AtomicReference) {
            hash = of(((AtomicReference<?>) value).get(), depth);
        } else if (value.getClass() == ThreadLocal.class || value.getClass() == InheritableThreadLocal.class) {
            // Asking one that has an initial value would make that value.
            hash = of(((ThreadLocal<?>) value).get(), depth);
        } else {
            boolean showsItself = value.getClass().getClassLoader() == null && (value instanceof Number
                    || value instanceof AtomicBoolean || value instanceof CharSequence || value instanceof BitSet
                    || value instanceof AtomicIntegerArray || value instanceof AtomicLongArray);
            hash = showsItself ? value.toString().hashCode() : tellsIdentities ? System.identityHashCode(value) : 0;
        }
        return hash;
    }
}
