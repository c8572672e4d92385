package org.mutastic.probe;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;

/**
 * An agent for suites that define module layers of their own, where no JVM option reaches. The JVM lets a module read
 * the boot class path, and so the probe, once an agent has handed back one of its classes, even unchanged.
 */
public final class LayerOpener implements ClassFileTransformer {
    private LayerOpener() {}

    public static void premain(String arguments, Instrumentation instrumentation) {
        instrumentation.addTransformer(new LayerOpener());
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain from, byte[] bytes) {
        return loader == null || loader == ClassLoader.getSystemClassLoader() ? null : bytes.clone();
    }
}
