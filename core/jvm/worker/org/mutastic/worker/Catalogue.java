package org.mutastic.worker;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The frameworks on the class path and the units that they have found. Classes are searched when first needed. */
final class Catalogue {
    private final Settings settings;
    private final Wire wire;
    private final Map<String, Unit> units = new HashMap<>();
    private ClassLoader loader = ClassLoader.getSystemClassLoader();
    private List<Framework> frameworks;

    Catalogue(Settings settings, Wire wire) {
        this.settings = settings;
        this.wire = wire;
    }

    /** An empty catalogue for the classes of another loader, with the same frameworks. */
    Catalogue in(ClassLoader other) {
        Catalogue catalogue = new Catalogue(settings, wire);
        catalogue.loader = other;
        catalogue.frameworks = frameworks();
        return catalogue;
    }

    static boolean isPresent(String className) {
        return ClassLoader.getSystemResource(className.replace('.', '/') + ".class") != null;
    }

    /** Whether the class declares or inherits a method with this annotation. */
    static boolean hasMethodWith(Class<?> type, Class<? extends Annotation> annotation) {
        for (Class<?> owner : lineage(type)) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.isAnnotationPresent(annotation)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The class and its superclasses, without Object. */
    static List<Class<?>> lineage(Class<?> type) {
        List<Class<?>> owners = new ArrayList<>();
        for (Class<?> owner = type; owner != null && owner != Object.class; owner = owner.getSuperclass()) {
            owners.add(owner);
        }
        return owners;
    }

    List<Unit> discover(Collection<String> classNames) {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : classNames) {
            try {
                Class<?> type = Class.forName(name, false, loader);
                lineage(type).forEach(Class::getDeclaredMethods);
                classes.add(type);
            } catch (ClassNotFoundException | NoClassDefFoundError missing) {
                wire.send(Wire.Report.WARNING, "No test in " + name + " can run: " + missing
                        + ". If it has tests, add what is missing to the class path.");
            }
        }
        List<Unit> found = new ArrayList<>();
        for (Framework framework : frameworks()) {
            found.addAll(framework.discover(classes));
        }
        for (Unit unit : found) {
            units.put(unit.key, unit);
        }
        return found;
    }

    List<Unit> find(List<String> keys, List<String> classNames) {
        // Many a JVM or loader runs one test and no more. Should others follow, their class is searched after all.
        if (units.isEmpty() && keys.size() == 1) {
            for (Framework framework : frameworks()) {
                framework.rediscover(keys.get(0)).forEach(unit -> units.put(unit.key, unit));
            }
        }
        Set<String> unsearched = new LinkedHashSet<>();
        for (int i = 0; i < keys.size(); i++) {
            if (!units.containsKey(keys.get(i))) {
                unsearched.add(classNames.get(i));
            }
        }
        if (!unsearched.isEmpty()) {
            discover(unsearched);
        }
        List<Unit> found = new ArrayList<>();
        for (String key : keys) {
            if (!units.containsKey(key)) {
                throw new IllegalStateException("The test " + key + " was not found again.");
            }
            found.add(units.get(key));
        }
        return found;
    }

    private List<Framework> frameworks() {
        if (frameworks != null) {
            return frameworks;
        }
        frameworks = new ArrayList<>();
        boolean hasPlatform = settings.allows("platform") && isPresent("org.junit.platform.engine.TestEngine");
        boolean hasVintage = hasPlatform && isPresent("org.junit.vintage.engine.VintageTestEngine");
        boolean hasTestngEngine = hasPlatform && isPresent("org.junit.support.testng.engine.TestNGTestEngine");
        // Vintage's tests are run directly, which is quicker, unless tag expressions choose among them.
        boolean replacesVintage = hasVintage && !settings.hasTags() && settings.runsEngine("junit-vintage");
        if (replacesVintage) {
            settings.excludeEngines.add("junit-vintage");
        }
        if (hasPlatform) {
            frameworks.add(new PlatformTests(settings));
        } else if (settings.allows("platform") && isPresent("org.junit.jupiter.api.Test")) {
            wire.send(Wire.Report.WARNING, "JUnit Jupiter's API is on the class path, but no engine to run its tests."
                    + " Add org.junit.jupiter:junit-jupiter-engine.");
        }
        if (replacesVintage || !hasVintage && settings.allows("junit4")) {
            if (isPresent("org.junit.runners.BlockJUnit4ClassRunner")) {
                frameworks.add(new Junit4Tests(settings, hasPlatform, replacesVintage));
            } else if (isPresent("junit.framework.TestCase")) {
                frameworks.add(new Junit3Tests(settings));
            }
        }
        if (!hasTestngEngine && settings.allows("testng") && isPresent("org.testng.TestNG")) {
            frameworks.add(new TestngTests(settings));
        }
        return frameworks;
    }
}
