package org.mutastic.worker;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import junit.framework.AssertionFailedError;
import junit.framework.JUnit4TestAdapter;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestListener;
import junit.framework.TestResult;
import junit.framework.TestSuite;
import org.junit.runner.RunWith;

/** JUnit 3 by itself, and JUnit 4 before 4.5 through its adapter: a class at a time. */
final class Junit3Tests implements Framework {
    private final Settings settings;

    Junit3Tests(Settings settings) {
        this.settings = settings;
    }

    static boolean holdsTests(Class<?> type) {
        if (!Modifier.isPublic(type.getModifiers()) || Modifier.isAbstract(type.getModifiers())) {
            return false;
        }
        if (TestCase.class.isAssignableFrom(type)) {
            for (Method method : type.getMethods()) {
                if (method.getName().startsWith("test") && method.getParameterCount() == 0) {
                    return true;
                }
            }
        }
        return suiteMethod(type) != null;
    }

    @Override
    public List<Unit> discover(List<Class<?>> classes) {
        List<Unit> units = new ArrayList<>();
        for (Class<?> type : classes) {
            if (holdsTests(type) || needsAdapter(type)) {
                units.add(Unit.ofClass(this, "junit3", type));
            }
        }
        return units;
    }

    @Override
    public void run(List<Unit> units, Run run) {
        for (int i = 0; i < units.size() && !run.isStopped(); i++) {
            Class<?> type = (Class<?>) units.get(i).handle;
            TestResult result = new TestResult() {
                @Override
                protected void run(TestCase test) {
                    boolean isChosen = run.chosenCases().isEmpty() || run.chosenCases().contains(nameOf(test));
                    if (isChosen && !run.isStopped()
                            && settings.runsMethod(test.getClass().getName(), test.getName())) {
                        super.run(test);
                    }
                }
            };
            result.addListener(new Listener(run));
            run.begin(units.get(i));
            try {
                testOf(type).run(result);
            } catch (InvocationTargetException thrown) {
                run.fail(type.getName() + "#suite", thrown.getCause());
            } catch (ReflectiveOperationException | LinkageError unusable) {
                run.fail(type.getName(), unusable);
            }
            run.close();
        }
    }

    private static String nameOf(TestCase test) {
        return test.getClass().getName() + '#' + test.getName();
    }

    private static boolean needsAdapter(Class<?> type) {
        return Catalogue.isPresent("org.junit.Test") && !Modifier.isAbstract(type.getModifiers())
                && (type.isAnnotationPresent(RunWith.class) || Catalogue.hasMethodWith(type, org.junit.Test.class));
    }

    private static Test testOf(Class<?> type) throws ReflectiveOperationException {
        Method suite = suiteMethod(type);
        if (suite != null) {
            return (Test) suite.invoke(null);
        }
        return needsAdapter(type) ? new JUnit4TestAdapter(type) : new TestSuite(type);
    }

    private static Method suiteMethod(Class<?> type) {
        try {
            Method suite = type.getMethod("suite");
            boolean fits = Modifier.isStatic(suite.getModifiers())
                    && Test.class.isAssignableFrom(suite.getReturnType());
            return fits ? suite : null;
        } catch (NoSuchMethodException none) {
            return null;
        }
    }

    private static final class Listener implements TestListener {
        private final Run run;

        Listener(Run run) {
            this.run = run;
        }

        @Override
        public void addError(Test test, Throwable failure) {
            run.fail(test instanceof TestCase ? nameOf((TestCase) test) : "", failure);
        }

        @Override
        public void addFailure(Test test, AssertionFailedError failure) {
            addError(test, failure);
        }

        @Override
        public void startTest(Test test) {
            run.countCase();
        }

        @Override
        public void endTest(Test test) {}
    }
}
