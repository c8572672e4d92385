package org.mutastic.worker;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ServiceLoader;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * An engine that answers discovery with a tree that Jupiter found earlier, and has Jupiter run it. Discovery costs far
 * more than most tests do, and a launcher runs each of its own test plans only once.
 */
final class Replay implements TestEngine {
    static final String ID = "mutastic";
    static final String JUPITER_ID = "junit-jupiter";
    static final String JUPITER_CLASS = "org.junit.jupiter.engine.JupiterTestEngine";

    private TestEngine jupiter;
    private TestDescriptor root;
    private Run run;

    Launcher createLauncher() {
        for (TestEngine engine : ServiceLoader.load(TestEngine.class)) {
            if (engine.getId().equals(JUPITER_ID)) {
                jupiter = engine;
            }
        }
        LauncherConfig config = LauncherConfig.builder().addTestEngines(this).build();
        // Without a session, which came with Platform 1.8, each launch would load all services again.
        return Catalogue.isPresent("org.junit.platform.launcher.LauncherSession")
                ? LauncherFactory.openSession(config).getLauncher()
                : LauncherFactory.create(config);
    }

    /** Jupiter's own root, which holds its configuration. */
    void useRoot(TestDescriptor discovered) {
        root = root == null ? discovered : root;
    }

    TestDescriptor root() {
        return root;
    }

    /** Until it is called with null, launches run what is attached to the root. */
    void arm(Run current) {
        run = current;
    }

    @Override
    public String getId() {
        return ID;
    }

    @Override
    public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
        return run == null ? new EngineDescriptor(id, ID) : root;
    }

    @Override
    public void execute(ExecutionRequest request) {
        if (run != null) {
            stopWithTheRun(request);
            jupiter.execute(request);
        }
    }

    /**
     * JUnit 5 cannot be cancelled, but a throw from the engine's listener unwinds it, tear-downs included. Requests are
     * built differently in each version, so the listener is swapped in place.
     */
    private void stopWithTheRun(ExecutionRequest request) {
        EngineExecutionListener listener = request.getEngineExecutionListener();
        Class<?>[] types = {EngineExecutionListener.class};
        Object stopping = Proxy.newProxyInstance(types[0].getClassLoader(), types, (proxy, method, arguments) -> {
            String event = method.getName();
            if (run.isStopped() && (event.equals("executionStarted") || event.equals("dynamicTestRegistered"))) {
                throw new Stop();
            }
            try {
                return method.invoke(listener, arguments);
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        });
        try {
            Field field = ExecutionRequest.class.getDeclaredField("engineExecutionListener");
            field.setAccessible(true);
            field.set(request, stopping);
        } catch (ReflectiveOperationException | RuntimeException closed) {
            return; // The launch then runs to its end, which only costs time.
        }
    }

    private static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1;

        Stop() {
            super("mutastic has seen enough of this run", null, false, false);
        }
    }
}
