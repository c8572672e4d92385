package org.mutastic.worker;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TimeZone;
import org.mutastic.probe.Inspection;
import org.mutastic.probe.Link;
import org.mutastic.probe.Statics;

/** The main class of a test JVM. It runs what the core tells it to and reports what happened; it decides nothing. */
public final class Worker {
    /** Tells the core that the worker ended by itself, and not by a mutant's System.exit. */
    static final int OWN_EXIT = 113;

    private static final String LATE = "mutastic.late.";

    private Worker() {}

    public static void main(String[] arguments) {
        try {
            Link.claim();
            setLateProperties();
            Wire wire = new Wire(Integer.parseInt(arguments[0]));
            wire.send(Wire.Report.HELLO, arguments[1]);
            wire.flush();
            serve(wire);
        } catch (Throwable fault) {
            fault.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(OWN_EXIT);
        }
    }

    /** Surefire sets its properties once the JVM is up, so that user.language, say, is seen but has no effect. */
    private static void setLateProperties() {
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith(LATE)) {
                System.setProperty(name.substring(LATE.length()), System.clearProperty(name));
            }
        }
    }

    private static void serve(Wire wire) throws IOException {
        Catalogue catalogue = new Catalogue(new Settings(wire), wire);
        Watchdog watchdog = new Watchdog(wire);
        JdkSettings atStart = new JdkSettings(null);
        while (true) {
            int command = wire.readInt();
            if (command == Wire.WATCH) {
                Statics.start(wire.readTexts(), wire.readTexts());
                continue;
            }
            String leftovers = "";
            try {
                if (command == Wire.DISCOVER) {
                    // Discovery can run the project's code, such as an enum that an annotation names.
                    Link.activate(-1, new int[0], true);
                    for (Unit unit : catalogue.discover(wire.readTexts())) {
                        wire.send(Wire.Report.UNIT, unit.key, unit.name, unit.className);
                    }
                    Run.reportDiscovery(wire);
                } else if (command == Wire.RUN) {
                    leftovers = run(wire, catalogue, new Run(wire, watchdog), atStart);
                } else {
                    // Lets the tests' shutdown hooks clean up, as they would under the build.
                    System.exit(OWN_EXIT);
                }
            } catch (RuntimeException | Error fault) {
                wire.send(Wire.Report.BROKEN, Failures.describeWithTrace(fault));
            }
            wire.send(Wire.Report.DONE, leftovers);
            wire.flush();
        }
    }

    private static String run(Wire wire, Catalogue catalogue, Run run, JdkSettings atStart) throws IOException {
        List<String> keys = wire.readTexts();
        List<String> classNames = wire.readTexts();
        List<String> reloaded = wire.readTexts();
        if (reloaded.isEmpty()) {
            return run(catalogue.find(keys, classNames), run);
        }
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        JdkSettings now = new JdkSettings(TimeZone.getDefault());
        try (Reloader loader = new Reloader(reloaded)) {
            atStart.restore();
            Thread.currentThread().setContextClassLoader(loader);
            if (run.inspects()) {
                return inspect(classNames, loader, run, wire);
            }
            return run(catalogue.in(loader).find(keys, classNames), run);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
            now.restore();
        }
    }

    private static String inspect(List<String> classNames, ClassLoader loader, Run run, Wire wire) throws IOException {
        Leftovers leftovers = new Leftovers();
        run.start(Collections.emptyList());
        try {
            Inspection.of(classNames, loader).forEach((field, print) ->
                    wire.send(Wire.Report.FIELD, print, field.getDeclaringClass().getName(), field.getName()));
        } catch (ReflectiveOperationException | Error failure) {
            run.fail("", failure);
        } finally {
            run.finish();
        }
        return leftovers.find();
    }

    private static String run(List<Unit> units, Run run) throws IOException {
        Leftovers leftovers = new Leftovers();
        run.start(units);
        try {
            for (int next = 0; next < units.size() && !run.isStopped(); ) {
                Framework framework = units.get(next).framework;
                List<Unit> together = new ArrayList<>();
                while (next < units.size() && units.get(next).framework == framework) {
                    together.add(units.get(next++));
                }
                framework.run(together, run);
            }
        } catch (OutOfMemoryError full) {
            // JUnit 5 lets this one through instead of reporting it.
            run.fail("", full);
            return "the heap ran out";
        } finally {
            run.finish();
        }
        return leftovers.find();
    }
}
