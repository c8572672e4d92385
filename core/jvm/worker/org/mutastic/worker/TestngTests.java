package org.mutastic.worker;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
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
    private final List<Class<?>> tied = new ArrayList<>();

    TestngTests(Settings settings) {
        this.settings = settings;
    }

    @Override
    public List<Unit> discover(List<Class<?>> classes) {
        if (!settings.testngSuites.isEmpty()) {
            return Collections.singletonList(new Unit(this, "testng", "the TestNG suites", "", null));
        }
        List<Class<?>> tests = classes.stream().filter(TestngTests::takesPart).collect(Collectors.toList());
        if (tests.stream().anyMatch(TestngTests::isTiedToOthers)) {
            tied.addAll(tests);
            return Collections.singletonList(new Unit(this, "testng", "the TestNG classes", "", null));
        }
        return tests.stream().map(type -> Unit.ofClass(this, "testng", type)).collect(Collectors.toList());
    }

    @Override
    public void run(List<Unit> units, Run run) {
        for (int i = 0; i < units.size() && !run.isStopped(); i++) {
            Class<?> type = (Class<?>) units.get(i).handle;
            run.begin(units.get(i));
            try {
                launch(type == null ? tied : Collections.singletonList(type), run);
            } catch (RuntimeException | LinkageError | AssertionError beforeAnyTest) {
                // A constructor or factory that throws ends TestNG itself.
                run.fail("", beforeAnyTest);
            }
            run.close();
        }
    }

    private void launch(List<Class<?>> classes, Run run) {
        TestNG testng = new TestNG(false);
        testng.setVerbose(0);
        testng.setOutputDirectory(System.getProperty("java.io.tmpdir"));
        if (settings.testngSuites.isEmpty()) {
            testng.setTestClasses(classes.toArray(new Class<?>[0]));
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
        testng.addListener((ITestNGListener) new Listener(run));
        if (settings.filtersMethods()) {
            testng.addListener((ITestNGListener) (IMethodInterceptor) this::filter);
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
                && (type.isAnnotationPresent(Test.class) || Catalogue.hasMethodWith(type, Test.class)
                        || Catalogue.hasMethodWith(type, Factory.class) || isTiedToOthers(type));
    }

    /** Set-up that a class inherits runs with that class alone too, so only what it declares ties it. */
    private static boolean isTiedToOthers(Class<?> type) {
        for (Method method : type.getDeclaredMethods()) {
            Test test = method.getAnnotation(Test.class);
            if (method.isAnnotationPresent(BeforeSuite.class) || method.isAnnotationPresent(AfterSuite.class)
                    || method.isAnnotationPresent(BeforeTest.class) || method.isAnnotationPresent(AfterTest.class)
                    || method.isAnnotationPresent(BeforeGroups.class) || method.isAnnotationPresent(AfterGroups.class)
                    || test != null && dependsOnOthers(test)) {
                return true;
            }
        }
        return type.isAnnotationPresent(Test.class) && dependsOnOthers(type.getAnnotation(Test.class));
    }

    private static boolean dependsOnOthers(Test test) {
        return test.dependsOnGroups().length > 0 || String.join("", test.dependsOnMethods()).contains(".");
    }

    private static final class Listener extends TestListenerAdapter {
        private final Run run;

        Listener(Run run) {
            this.run = run;
        }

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
