package org.mutastic.worker;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runner.notification.StoppedByUserException;
import org.junit.runners.BlockJUnit4ClassRunner;
import org.junit.runners.model.FrameworkMethod;
import org.junit.runners.model.InitializationError;
import org.junit.runners.model.Statement;

/** JUnit 4, and JUnit 3 under it. A plain class runs a method at a time; one with a runner or an order runs whole. */
final class Junit4Tests implements Framework {
    private final Settings settings;
    private final boolean hasPlatform;
    private final boolean standsForVintage;

    Junit4Tests(Settings settings, boolean hasPlatform, boolean standsForVintage) {
        this.settings = settings;
        this.hasPlatform = hasPlatform;
        this.standsForVintage = standsForVintage;
    }

    @Override
    public List<Unit> discover(List<Class<?>> classes) {
        List<Unit> units = new ArrayList<>();
        for (Class<?> type : classes) {
            String runner = runnerOf(type);
            boolean isJunit3 = Junit3Tests.holdsTests(type);
            if (Modifier.isAbstract(type.getModifiers()) || type.isAnnotationPresent(Ignore.class)
                    || type.isMemberClass() && !Modifier.isStatic(type.getModifiers())
                    || standsForVintage && !Modifier.isPublic(type.getModifiers())
                    || type.isMemberClass() && runnerOf(type.getEnclosingClass()).endsWith(".runners.Enclosed")
                            && classes.contains(type.getEnclosingClass())
                    || hasPlatform && runner.equals("org.junit.platform.runner.JUnitPlatform")
                    || runner.isEmpty() && !isJunit3 && !Catalogue.hasMethodWith(type, Test.class)) {
                continue;
            }
            boolean isPlain = runner.isEmpty() ? !isJunit3 : runner.matches("org.junit.runners.(JUnit4|Block.*)");
            if (!isPlain || isOrdered(type) || !addMethods(type, units)) {
                units.add(Unit.ofClass(this, "junit4", type));
            }
        }
        return units;
    }

    @Override
    public void run(List<Unit> units, Run run) {
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(new Listener(run, notifier));
        for (int next = 0; next < units.size() && !run.isStopped(); ) {
            Unit unit = units.get(next++);
            if (unit.handle instanceof Class) {
                run.begin(unit);
                runWhole((Class<?>) unit.handle, new Junit4Filter(settings, run.chosenCases()), notifier);
            } else {
                List<Unit> together = new ArrayList<>(units.subList(next - 1, next));
                while (next < units.size() && units.get(next).className.equals(unit.className)) {
                    together.add(units.get(next++));
                }
                run.open(together);
                ((PlainMethod) unit.handle).runner.run(together, run, notifier);
            }
            run.close();
        }
    }

    private static void runWhole(Class<?> type, Junit4Filter filter, RunNotifier notifier) {
        try {
            Runner runner = Request.aClass(type).getRunner();
            // A runner that is filtered at all may check less, as Mockito's strict one does.
            if (filter.isNarrow() || filter.dropsAnyOf(runner.getDescription())) {
                filter.apply(runner);
            }
            runner.run(notifier);
        } catch (NoTestsRemainException | StoppedByUserException nothingMore) {
            return;
        }
    }

    private static String runnerOf(Class<?> type) {
        RunWith runWith = type.getAnnotation(RunWith.class);
        return runWith == null ? "" : runWith.value().getName();
    }

    private static boolean isOrdered(Class<?> type) {
        for (Annotation annotation : type.getAnnotations()) {
            if (annotation.annotationType().getName().matches("org.junit.(FixMethodOrder|runner.OrderWith)")) {
                return true;
            }
        }
        return false;
    }

    /** False if the class is invalid, which running it whole then reports. */
    private boolean addMethods(Class<?> type, List<Unit> units) {
        try {
            PlainRunner runner = new PlainRunner(type);
            for (FrameworkMethod method : runner.methods(new Junit4Filter(settings, Collections.emptySet()))) {
                String name = type.getName() + '#' + method.getName();
                units.add(new Unit(this, "junit4:" + name, name, type.getName(), new PlainMethod(runner, method)));
            }
            return true;
        } catch (InitializationError | IllegalArgumentException invalid) {
            return false;
        }
    }

    private static final class PlainMethod {
        private final PlainRunner runner;
        private final FrameworkMethod method;

        PlainMethod(PlainRunner runner, FrameworkMethod method) {
            this.runner = runner;
            this.method = method;
        }
    }

    /** JUnit's default runner, built once, which runs chosen methods inside the class's set-up and rules. */
    private static final class PlainRunner extends BlockJUnit4ClassRunner {
        private List<Unit> chosen;
        private Run run;
        private Description description;

        PlainRunner(Class<?> type) throws InitializationError {
            super(type);
        }

        List<FrameworkMethod> methods(Filter filter) {
            List<FrameworkMethod> methods = new ArrayList<>();
            for (FrameworkMethod method : getChildren()) {
                Method declared = method.getMethod();
                if (!declared.isAnnotationPresent(Ignore.class) && filter.shouldRun(describeChild(method))) {
                    methods.add(method);
                }
            }
            return methods;
        }

        void run(List<Unit> units, Run current, RunNotifier notifier) {
            chosen = units;
            run = current;
            run(notifier);
        }

        @Override
        public Description getDescription() {
            description = description == null ? super.getDescription() : description;
            return description;
        }

        @Override
        protected Statement childrenInvoker(RunNotifier notifier) {
            return new Statement() {
                @Override
                public void evaluate() {
                    for (int i = 0; i < chosen.size() && !run.isStopped(); i++) {
                        run.begin(chosen.get(i));
                        runChild(((PlainMethod) chosen.get(i).handle).method, notifier);
                        run.close();
                    }
                }
            };
        }
    }

    private static final class Listener extends RunListener {
        private final Run run;
        private final RunNotifier notifier;

        Listener(Run run, RunNotifier notifier) {
            this.run = run;
            this.notifier = notifier;
        }

        @Override
        public void testFinished(Description test) {
            run.countCase();
            if (run.isStopped()) {
                notifier.pleaseStop();
            }
        }

        @Override
        public void testFailure(Failure failure) {
            run.fail(Junit4Filter.nameOf(failure.getDescription()), failure.getException());
        }
    }
}
