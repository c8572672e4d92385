package org.mutastic.gradle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import org.gradle.api.file.FileCollection;
import org.gradle.api.tasks.testing.Test;
import org.mutastic.bridge.Suite;

/** One Test task, as GradleModule keeps it. */
final class GradleSuite {
    private static final String DESCRIPTOR = "module-info.class";

    private final String name;
    private final FileCollection classPath;
    private final FileCollection testClasses;
    private final FileCollection declaredInputs;
    private final boolean infersModulePath;
    private final TestJvm jvm;
    private final TestChoice choice;

    GradleSuite(Test test) {
        name = test.getName();
        classPath = test.getClasspath();
        testClasses = test.getTestClassesDirs();
        declaredInputs = test.getInputs().getFiles();
        infersModulePath = test.getModularity().getInferModulePath().get();
        jvm = new TestJvm(test);
        choice = new TestChoice(test);
    }

    Suite describe(Path scratch) throws IOException {
        List<File> tests = testClasses.getFiles().stream().filter(File::exists).collect(Collectors.toList());
        Suite suite = new Suite(name).add("testClasses", tests);
        if (tests.isEmpty()) {
            return suite;
        }
        jvm.describe(suite);
        choice.describe(suite, scratch.resolve(name + "-testng.xml"));
        boolean testsAreModule = false;
        for (File entry : tests) {
            testsAreModule |= infersModulePath && isModule(entry);
        }
        for (File entry : classPath) {
            if (entry.exists()) {
                suite.add(testsAreModule && isModule(entry) ? "modulePath" : "classPath", entry);
            }
        }
        return testsAreModule ? suite.add("jvmArgs", "--add-modules=ALL-MODULE-PATH") : suite;
    }

    /** The files that the task declares beyond its class path. */
    List<File> otherInputs() {
        List<Path> entries = classPath.plus(testClasses).getFiles().stream().map(File::toPath)
                .collect(Collectors.toList());
        return declaredInputs.getFiles().stream().filter(file -> entries.stream().noneMatch(file.toPath()::startsWith))
                .collect(Collectors.toList());
    }

    /** By Gradle's rule, a jar is no module unless it says so. */
    private static boolean isModule(File entry) throws IOException {
        if (!entry.isFile() || !entry.getName().endsWith(".jar")) {
            return new File(entry, DESCRIPTOR).exists();
        }
        try (JarFile jar = new JarFile(entry, false)) {
            Attributes manifest = jar.getManifest() == null ? new Attributes() : jar.getManifest().getMainAttributes();
            return manifest.getValue("Automatic-Module-Name") != null || jar.getEntry(DESCRIPTOR) != null
                    || Boolean.parseBoolean(manifest.getValue("Multi-Release"))
                    && jar.stream().anyMatch(file -> file.getName().matches("META-INF/versions/\\d+/" + DESCRIPTOR));
        }
    }
}
