package org.mutastic.probe;

import java.io.ByteArrayOutputStream;
import java.io.CharArrayWriter;
import java.io.Closeable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.regex.Pattern;

/**
 * Every value that some objects lead to, field by field. It looks inside the project's objects and those of the JDK
 * that depend on nothing but their fields. Text that is being built is kept apart, since a loop may only add to it.
 */
final class Snapshot {
    static final int SAME_OBJECTS = 1;
    static final int SAME_TEXT = 2;

    private static final int MOST_VALUES = 100_000;
    private static final Pattern SELF_CONTAINED = Pattern.compile("java\\.lang\\.(Object|Enum|Record|\\w*StringBu\\w+)"
            + "|java\\.io\\.((Filter|ByteArray|Buffered|Pushback|Data)?(In|Out)putStream"
            + "|(Filter|String|CharArray|Buffered|Pushback|LineNumber|Print)?(Reader|Writer))"
            + "|java\\.nio\\.(Heap)?(Byte|Char)?Buffer"
            + "|java\\.util\\.(Abstract\\w+|Arrays|ArrayList|ArrayDeque|LinkedList|(Linked)?Hash(Map|Set)|Tree(Map|Set)"
            + "|BitSet|Collections|ImmutableCollections|concurrent\\.ConcurrentHashMap"
            + "|concurrent\\.locks\\.(ReentrantLock|Abstract(Queued|Ownable)Synchronizer))(\\$.*)?");

    private final Map<Object, Object> seen = new IdentityHashMap<>();
    private final Deque<Object> unread = new ArrayDeque<>();
    private final List<Object> values = new ArrayList<>();
    private final List<Object> text = new ArrayList<>();
    private final Map<Class<?>, List<Slot>> layouts = new IdentityHashMap<>();
    private boolean isWhole = true;

    private interface Slot {
        Object of(Object owner) throws ReflectiveOperationException;
    }

    Snapshot(Collection<Object> roots) {
        roots.forEach(this::add);
        try {
            while (isWhole && !unread.isEmpty()) {
                read(unread.pop());
            }
        } catch (ReflectiveOperationException | RuntimeException | LinkageError unreadable) {
            isWhole = false;
        }
    }

    /** Which parts are known to be as they were. */
    int compareWith(Snapshot earlier) {
        boolean isSame = isWhole && earlier.isWhole && values.size() == earlier.values.size();
        for (int i = 0; isSame && i < values.size(); i++) {
            Object value = values.get(i);
            isSame = value == earlier.values.get(i) || Fingerprint.isValue(value) && value != null
                    && value.equals(earlier.values.get(i));
        }
        return !isSame ? 0 : text.equals(earlier.text) ? SAME_OBJECTS | SAME_TEXT : SAME_OBJECTS;
    }

    /**
     * A hash that another loader's copy of the same objects shares. `holders` names each object after the first holder
     * that led to it, so that one object is told from two equal ones.
     */
    long print(Map<Object, String> holders, String holder) {
        long print = isWhole ? 0 : System.nanoTime();
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            if (Fingerprint.isValue(value)) {
                print = Fingerprint.mix(print, Fingerprint.ofValue(value));
                continue;
            }
            holders.putIfAbsent(value, holder + '#' + i);
            print = Fingerprint.mix(print, Fingerprint.ofValue(holders.get(value) + kindOf(value)));
        }
        for (Object built : text) {
            print = Fingerprint.mix(print, built instanceof String ? Fingerprint.ofValue(built) : built.hashCode());
        }
        return print;
    }

    private String kindOf(Object object) {
        Class<?> type = object.getClass();
        if (object instanceof Class && Statics.isOfTheProject((Class<?>) object)) {
            return object.toString();
        }
        boolean wasRead = type.isArray() || isText(type) || layouts.get(type) != null;
        return type.getName() + '@'
                + (type.isArray() ? Array.getLength(object) : wasRead ? 0 : System.identityHashCode(object));
    }

    private static boolean isText(Class<?> type) {
        return type == StringBuilder.class || type == StringBuffer.class || type == CharArrayWriter.class;
    }

    private void add(Object value) {
        values.add(value);
        isWhole &= values.size() < MOST_VALUES;
        if (!Fingerprint.isValue(value) && seen.put(value, value) == null) {
            unread.push(value);
        }
    }

    private void read(Object object) throws ReflectiveOperationException {
        Class<?> type = object.getClass();
        if (type.isArray()) {
            for (int i = 0; isWhole && i < Array.getLength(object); i++) {
                add(Array.get(object, i));
            }
        } else if (isText(type)) {
            text.add(object.toString());
        } else if (type == ByteArrayOutputStream.class) {
            text.add(ByteBuffer.wrap(((ByteArrayOutputStream) object).toByteArray()));
        } else if (layoutOf(type) != null) {
            for (Slot slot : layouts.get(type)) {
                add(slot.of(object));
            }
        } else {
            // Any other can only stand for itself, and must be of no type whose methods the loop may call.
            isWhole &= !holdsProjectState(type) && !(object instanceof Closeable || object instanceof Appendable
                    || object instanceof CharSequence || object instanceof Iterable || object instanceof Iterator
                    || object instanceof Map || object instanceof Map.Entry || object instanceof Buffer
                    || object instanceof Lock || object instanceof BitSet);
        }
    }

    private static boolean holdsProjectState(Class<?> type) {
        boolean holds = false;
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            holds |= Statics.isOfTheProject(owner);
        }
        return holds;
    }

    /** Null if it, or a class above it, may depend on more than its fields. */
    private List<Slot> layoutOf(Class<?> type) throws ReflectiveOperationException {
        if (layouts.containsKey(type)) {
            return layouts.get(type);
        }
        List<Slot> slots = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            if (!Statics.isOfTheProject(owner) && !SELF_CONTAINED.matcher(owner.getName()).matches()) {
                layouts.put(type, null);
                return null;
            }
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    slots.add(slotOf(field));
                }
            }
        }
        layouts.put(type, slots);
        return slots;
    }

    /** The JDK keeps its own fields closed to reflection. */
    private static Slot slotOf(Field field) throws ReflectiveOperationException {
        if (Statics.isOfTheProject(field.getDeclaringClass())) {
            field.setAccessible(true);
            return field::get;
        }
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        String kind = field.getType().isPrimitive() ? field.getType().getName() : "object";
        String name = "get" + kind.substring(0, 1).toUpperCase(Locale.ROOT) + kind.substring(1);
        Method getter = type.getMethod(name, Object.class, long.class);
        Object offset = type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, field);
        return owner -> getter.invoke(unsafe, owner, offset);
    }
}
