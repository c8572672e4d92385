package org.mutastic.worker;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.testng.IInvokedMethod;
import org.testng.IInvokedMethodListener;
import org.testng.IMethodInstance;
import org.testng.IMethodInterceptor;
import org.testng.ITestContext;
import org.testng.ITestNGListener;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.SkipException;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;
import org.testng.annotations.AfterGroups;
import org.testng.annotations.AfterSuite;
import org.testng.annotations.AfterTest;
import org.testng.annotations.BeforeGroups;
import org.testng.annotations.BeforeSuite;
import org.testng.annotations.BeforeTest;
import org.testng.annotations.Factory;
import org.testng.annotations.Test;

/**
 * TestNG. The tests of a class share an instance, so a class is one unit. Classes that are tied to others, by groups or
 * by a suite's set-up, are one unit together, and so are the build's suite files.
 */
final class TestngTests implements Framework {
    private final Settings settings;

    TestngTests(Settings settings) {
        this.settings = settings;
    }

    @Override
    public List<Unit> discover(List<Class<?>> classes) {
        if (!settings.testngSuites.isEmpty()) {
            return Collections.singletonList(new Unit(this, "testng", "the TestNG suites", "", new Class<?>[0]));
        }
        List<Class<?>> tests = classes.stream().filter(TestngTests::takesPart).collect(Collectors.toList());
        if (tests.stream().anyMatch(TestngTests::isTiedToOthers)) {
            Class<?>[] tied = tests.toArray(new Class<?>[0]);
            return Collections.singletonList(new Unit(this, "testng", "the TestNG classes", "", tied));
        }
        return tests.stream().map(type -> Unit.ofClass(this, "testng", type)).collect(Collectors.toList());
    }

    @Override
    public void run(List<Unit> units, Run run) {
        for (int i = 0; i < units.size() && !run.isStopped(); i++) {
            Object handle = units.get(i).handle;
            run.begin(units.get(i));
            try {
                launch(handle instanceof Class ? new Class<?>[] {(Class<?>) handle} : (Class<?>[]) handle, run);
            } catch (RuntimeException | LinkageError | AssertionError beforeAnyTest) {
                // A constructor or factory that throws ends TestNG itself.
                run.fail("", beforeAnyTest);
            }
            run.close();
        }
    }

    @SuppressWarnings("deprecation") // addListener(Object) is the one that all versions have
    private void launch(Class<?>[] classes, Run run) {
        TestNG testng = new TestNG(false);
        testng.setVerbose(0);
        testng.setOutputDirectory(System.getProperty("java.io.tmpdir"));
        if (settings.testngSuites.isEmpty()) {
            testng.setTestClasses(classes);
        } else {
            testng.setTestSuites(settings.testngSuites);
        }
        if (!settings.includeTags.isEmpty()) {
            testng.setGroups(String.join(",", settings.includeTags));
        }
        if (!settings.excludeTags.isEmpty()) {
            testng.setExcludedGroups(String.join(",", settings.excludeTags));
        }
        testng.setListenerClasses(listenerClasses());
        testng.addListener((Object) new Listener(run));
        if (settings.filtersMethods()) {
            testng.addListener((Object) (IMethodInterceptor) this::filter);
        }
        testng.run();
    }

    private List<IMethodInstance> filter(List<IMethodInstance> methods, ITestContext context) {
        List<IMethodInstance> kept = new ArrayList<>();
        for (IMethodInstance instance : methods) {
            ITestNGMethod method = instance.getMethod();
            if (settings.runsMethod(method.getTestClass().getName(), method.getMethodName())) {
                kept.add(instance);
            }
        }
        return kept;
    }

    private List<Class<? extends ITestNGListener>> listenerClasses() {
        List<Class<? extends ITestNGListener>> classes = new ArrayList<>();
        for (String name : settings.configuration.getOrDefault("listener", "").split(",")) {
            try {
                if (!name.trim().isEmpty()) {
                    classes.add(Class.forName(name.trim()).asSubclass(ITestNGListener.class));
                }
            } catch (ClassNotFoundException missing) {
                throw new IllegalArgumentException("The TestNG listener " + name + " is not on the class path.");
            }
        }
        return classes;
    }

    private static boolean takesPart(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers())
                && (!testsOf(type).isEmpty() || Catalogue.hasMethodWith(type, Factory.class) || isTiedToOthers(type));
    }

    /** Each @Test that applies to the class: its own and those that it inherits, from interfaces too. */
    private static List<Test> testsOf(Class<?> type) {
        List<AnnotatedElement> marked = new ArrayList<>(Arrays.asList(type.getMethods()));
        for (Class<?> owner : Catalogue.lineage(type)) {
            marked.add(owner);
            marked.addAll(Arrays.asList(owner.getDeclaredMethods()));
        }
        return marked.stream()
                .map(element -> element.getAnnotation(Test.class))
                .filter(Objects::nonNull)
                .collect(Collectors.toList());
    }

    /** Set-up that a class inherits runs with that class alone too, so only the set-up that it declares ties it. */
    private static boolean isTiedToOthers(Class<?> type) {
        for (Method method : type.getDeclaredMethods()) {
            if (method.isAnnotationPresent(BeforeSuite.class) || method.isAnnotationPresent(AfterSuite.class)
                    || method.isAnnotationPresent(BeforeTest.class) || method.isAnnotationPresent(AfterTest.class)
                    || method.isAnnotationPresent(BeforeGroups.class)
                    || method.isAnnotationPresent(AfterGroups.class)) {
                return true;
            }
        }
        return testsOf(type).stream().anyMatch(TestngTests::dependsOnOthers);
    }

    private static boolean dependsOnOthers(Test test) {
        return test.dependsOnGroups().length > 0 || String.join("", test.dependsOnMethods()).contains(".");
    }

    private static final class Listener extends TestListenerAdapter implements IInvokedMethodListener {
        private final Run run;

        Listener(Run run) {
            this.run = run;
        }

        /** TestNG cannot be cancelled, but its remaining tests can be skipped. */
        @Override
        public void beforeInvocation(IInvokedMethod method, ITestResult result) {
            if (run.isStopped() && method.isTestMethod()) {
                throw new SkipException("mutastic has seen enough of this run");
            }
        }

        /** Abstract before TestNG 7. */
        @Override
        public void afterInvocation(IInvokedMethod method, ITestResult result) {}

        @Override
        public void onTestStart(ITestResult result) {
            run.countCase();
        }

        @Override
        public void onTestFailure(ITestResult result) {
            Throwable failure = result.getThrowable();
            run.fail(result.getTestClass().getName() + '#' + result.getMethod().getMethodName(),
                    failure == null ? new AssertionError("failed") : failure);
        }

        @Override
        public void onConfigurationFailure(ITestResult result) {
            if (!(result.getThrowable() instanceof SkipException)) {
                onTestFailure(result);
            }
        }
    }
}
