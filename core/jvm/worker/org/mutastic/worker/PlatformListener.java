package org.mutastic.worker;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Disabled;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Passes the Platform's events on to a run. */
final class PlatformListener implements TestExecutionListener {
    private final Run run;
    /** By unique id: the unit that a node is, or the units under it. */
    private final Map<String, List<Unit>> scopes;

    PlatformListener(Run run, Map<String, List<Unit>> scopes) {
        this.run = run;
        this.scopes = scopes;
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        String id = node.getUniqueId();
        List<Unit> units = scopes.get(id);
        if (units != null && units.get(0).key.equals(id)) {
            run.begin(units.get(0));
        } else if (units != null) {
            run.open(units);
        }
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        List<Unit> units = scopes.get(node.getUniqueId());
        if (units != null && isAlwaysDisabled(node.getSource().orElse(null))) {
            units.forEach(run::skip);
        } else if (units != null) {
            // A mutant that its condition reaches may wake it, so it counts as a test that passed.
            executionStarted(node);
            run.close();
        }
    }

    private static boolean isAlwaysDisabled(TestSource source) {
        if (!(source instanceof MethodSource)) {
            return source instanceof ClassSource
                    && ((ClassSource) source).getJavaClass().isAnnotationPresent(Disabled.class);
        }
        MethodSource test = (MethodSource) source;
        return DiscoverySelectors
                .selectMethod(test.getClassName(), test.getMethodName(), test.getMethodParameterTypes())
                .getJavaMethod()
                .isAnnotationPresent(Disabled.class);
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        if (node.isTest()) {
            run.countCase();
        }
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            String name = PlatformTests.nameOf(node.getSource().orElse(null));
            run.fail(name == null ? node.getDisplayName() : name,
                    result.getThrowable().orElseGet(() -> new AssertionError(node.getDisplayName())));
        }
        if (scopes.containsKey(node.getUniqueId())) {
            run.close();
        }
    }
}
