package org.mutastic.probe;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** Watches the project's static fields, and the JDK's own settings, for what a test leaves changed in them. */
public final class Statics {
    private static final List<Statics> WATCHED = new CopyOnWriteArrayList<>();
    private static final Set<String> PROJECT_CLASSES = new HashSet<>();

    /** A larger field takes too long to read after every run. */
    private static final int MOST_GUARDED_VALUES = 200;

    private static final int WERE_CHANGED = 1;
    private static final int ARE_DIRTY = 2;

    private static long settings;
    private static volatile boolean missesSome;

    public final Field field;
    /** Whether its last change put a new object in the place of another. */
    public boolean wasReplaced;

    private Object held;
    private long fingerprint;
    private int size;
    /** What it held at first, which means something for as long as only mutants have changed that. */
    private final long pristine;

    private final Undo undo = new Undo(MOST_GUARDED_VALUES + 1);

    private boolean isGuarded;
    private boolean isDirty;

    private Statics(Field field) {
        this.field = field;
        read(undo);
        pristine = fingerprint;
        isGuarded = size <= MOST_GUARDED_VALUES;
    }

    /** Starts the watch. A class that has an initialiser joins it when that has run; the others named here, at once. */
    public static void start(Collection<String> projectClasses, Collection<String> withoutInitialiser) {
        PROJECT_CLASSES.addAll(projectClasses);
        for (String name : withoutInitialiser) {
            try {
                watch(Class.forName(name, false, ClassLoader.getSystemClassLoader()));
            } catch (ClassNotFoundException | LinkageError notOfThisSuite) {
                continue;
            }
        }
    }

    /** Whether the JDK's settings have changed since the last call. Asking is cheap. */
    public static boolean haveSettingsChanged() {
        long before = settings;
        try {
            settings = settingsPrint();
        } catch (RuntimeException changingUnderUs) {
            settings++;
        }
        return settings != before;
    }

    /** The fields that have changed since the last call. */
    public static List<Statics> takeChanged() {
        List<Statics> changed = new ArrayList<>();
        for (Statics each : WATCHED) {
            if (each.read(Undo.NONE)) {
                changed.add(each);
            }
        }
        return changed;
    }

    /**
     * After each run, of the fields that no unmutated run has changed: WERE_CHANGED if a mutant has changed one, with
     * ARE_DIRTY if that could not be put back.
     */
    public static int guard(boolean wasMutated) {
        int found = 0;
        for (Statics each : WATCHED) {
            boolean differs = each.isGuarded && each.differs();
            each.isGuarded &= !differs || wasMutated || each.isDirty;
            each.isDirty = false;
            if (differs && each.isGuarded) {
                each.undo.putBack();
                each.isDirty = each.differs();
                found |= each.isDirty ? WERE_CHANGED | ARE_DIRTY : WERE_CHANGED;
            }
        }
        return found;
    }

    static boolean isOfTheProject(Class<?> type) {
        int lambda = type.getName().indexOf("$$Lambda");
        return PROJECT_CLASSES.contains(lambda < 0 ? type.getName() : type.getName().substring(0, lambda));
    }

    /** What the project's static fields hold now. */
    static List<Object> values() throws IllegalAccessException {
        if (missesSome) {
            throw new IllegalAccessException("Some of the project's classes are not watched.");
        }
        List<Object> values = new ArrayList<>();
        for (Statics each : WATCHED) {
            values.add(each.field.get(null));
        }
        return values;
    }

    /** A rough hash of each static field, to tell whether an initialiser had the same input in two JVMs. */
    static Map<Field, Long> outline(Class<?> type) {
        Map<Field, Long> hashes = new HashMap<>();
        for (Field field : Fingerprint.fieldsOf(type, true)) {
            try {
                synchronized (Fingerprint.class) {
                    hashes.put(field, new Fingerprint(PROJECT_CLASSES, false).of(field.get(null), 0));
                }
            } catch (IllegalAccessException | LinkageError | RuntimeException unreadable) {
                hashes.put(field, System.nanoTime());
            }
        }
        return hashes;
    }

    static void watch(Class<?> type) {
        if (PROJECT_CLASSES.isEmpty() || type == null || type.getClassLoader() != ClassLoader.getSystemClassLoader()) {
            missesSome = true;
            return;
        }
        for (Field field : Fingerprint.fieldsOf(type, true)) {
            Statics added = new Statics(field);
            // What compilers and coverage tools keep is none of the program's doing.
            if (!field.isSynthetic() && !(Modifier.isFinal(field.getModifiers()) && Fingerprint.isValue(added.held))) {
                WATCHED.add(added);
            }
        }
    }

    private boolean differs() {
        read(Undo.NONE);
        return fingerprint != pristine;
    }

    /** Returns whether it has changed since it was last read. */
    private boolean read(Undo notes) {
        Object before = held;
        long printBefore = fingerprint;
        try {
            held = field.get(null);
            notes.note(field, null);
            synchronized (Fingerprint.class) {
                Fingerprint reader = new Fingerprint(PROJECT_CLASSES, true).noting(notes);
                fingerprint = reader.of(held, 0);
                size = reader.size();
            }
        } catch (IllegalAccessException | LinkageError unreadable) {
            return false;
        } catch (RuntimeException changingUnderUs) {
            fingerprint++;
        }
        wasReplaced = before != held && !Fingerprint.isValue(held);
        return wasReplaced || fingerprint != printBefore;
    }

    /** The JDK fills in some of its own properties when they are first needed. */
    private static long settingsPrint() {
        long print = Locale.getDefault().hashCode();
        for (Map.Entry<Object, Object> property : System.getProperties().entrySet()) {
            String name = String.valueOf(property.getKey());
            boolean isJdks = name.startsWith("java.") || name.startsWith("sun.") || name.startsWith("jdk.")
                    || name.startsWith("user.");
            print += isJdks ? 0 : property.hashCode();
        }
        return print;
    }
}
