package org.mutastic.probe;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * An agent for suites with modules. No JVM option reaches a layer that a test defines, but the JVM lets a module read
 * the boot class path, and so the probe, once an agent has handed back one of its classes, even unchanged.
 */
public final class LayerOpener implements ClassFileTransformer {
    private static Instrumentation given;

    private LayerOpener() {}

    public static void premain(String arguments, Instrumentation instrumentation) {
        given = instrumentation;
        instrumentation.addTransformer(new LayerOpener());
    }

    /** Lets the probe, and nothing else, read the fields of this class's package. */
    static void open(Class<?> type) {
        if (given == null) {
            return;
        }
        try {
            // Compiled for Java 8, which has no modules.
            Method moduleOf = Class.class.getMethod("getModule");
            String packageName = (String) Class.class.getMethod("getPackageName").invoke(type);
            Set<?> none = Collections.emptySet();
            Map<?, ?> opens =
                    Collections.singletonMap(packageName, Collections.singleton(moduleOf.invoke(Probe.class)));
            Instrumentation.class
                    .getMethod("redefineModule", moduleOf.getReturnType(), Set.class, Map.class, Map.class, Set.class,
                            Map.class)
                    .invoke(given, moduleOf.invoke(type), none, new HashMap<>(), opens, none, new HashMap<>());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain from, byte[] bytes) {
        return loader == null || loader == ClassLoader.getSystemClassLoader() ? null : bytes.clone();
    }
}
