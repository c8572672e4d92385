package org.mutastic.bridge;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipFile;

/**
 * Tests often get another module as a jar, while its mutants are made in its class directories. This puts those
 * directories in front of the jar, so that such tests judge them too.
 */
final class Archives {
    private final Map<String, List<String>> classesByArchive = new HashMap<>();

    void add(String archive, List<String> classes) {
        if (!classes.isEmpty() && new File(archive).isFile()) {
            classesByArchive.put(archive, classes);
        }
    }

    void exposeClassesTo(JsonObject suite) throws IOException {
        Set<String> classPath = new LinkedHashSet<>();
        for (String entry : Json.strings(suite, "classPath")) {
            List<String> classes = classesByArchive.get(entry);
            if (classes != null) {
                classPath.addAll(classes);
            }
            if (classes == null || holdsMore(entry, classes)) {
                classPath.add(entry);
            }
        }
        suite.put("classPath", new JsonArray(classPath));
        for (String entry : Json.strings(suite, "modulePath")) {
            if (classesByArchive.containsKey(entry)) {
                JsonObject patches = Json.child(suite, "patchModules");
                String module = moduleName(entry);
                Json.append(patches, module, classesByArchive.get(entry));
            }
        }
    }

    /** A jar that only repeats the directories is left out: some frameworks refuse a resource that they find twice. */
    private static boolean holdsMore(String archive, List<String> classes) throws IOException {
        try (ZipFile jar = new ZipFile(archive)) {
            return jar.stream()
                    .map(entry -> entry.getName())
                    .filter(name -> !name.matches(".*/|META-INF/(MANIFEST\\.MF|INDEX\\.LIST|maven/.*)"))
                    .anyMatch(name -> classes.stream().noneMatch(directory -> new File(directory, name).exists()));
        }
    }

    /** By reflection, since the bridges also run on Java 8. */
    private static String moduleName(String archive) {
        try {
            Class<?> finderType = Class.forName("java.lang.module.ModuleFinder");
            Object finder = finderType.getMethod("of", Path[].class)
                    .invoke(null, (Object) new Path[] {Paths.get(archive)});
            Object module = ((Set<?>) finderType.getMethod("findAll").invoke(finder)).iterator().next();
            Object descriptor = module.getClass().getMethod("descriptor").invoke(module);
            return (String) descriptor.getClass().getMethod("name").invoke(descriptor);
        } catch (ReflectiveOperationException failure) {
            throw new BridgeException("The JVM that runs the build cannot read the module in " + archive
                    + ". Run the build on a JDK as new as the one that compiled it.");
        }
    }
}
