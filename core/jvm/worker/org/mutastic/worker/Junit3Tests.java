package org.mutastic.worker;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import junit.framework.AssertionFailedError;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestListener;
import junit.framework.TestResult;
import junit.framework.TestSuite;

/** JUnit 3 with no JUnit 4 to run it: a class at a time. */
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
            if (holdsTests(type)) {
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
                    if (!run.isStopped() && settings.runsMethod(test.getClass().getName(), test.getName())) {
                        super.run(test);
                    }
                }
            };
            result.addListener(new Listener(run));
            run.begin(units.get(i));
            try {
                Method suite = suiteMethod(type);
                (suite == null ? new TestSuite(type) : (Test) suite.invoke(null)).run(result);
            } catch (InvocationTargetException thrown) {
                run.fail(type.getName() + "#suite", thrown.getCause());
            } catch (IllegalAccessException | LinkageError unusable) {
                run.fail(type.getName(), unusable);
            }
            run.close();
        }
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
            run.fail(test.getClass().getName() + (test instanceof TestCase ? '#' + ((TestCase) test).getName() : ""),
                    failure);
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
