package org.mutastic.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.gradle.api.Task;
import org.gradle.api.tasks.testing.Test;
import org.gradle.process.CommandLineArgumentProvider;
import org.mutastic.bridge.Suite;

/** How a Test task starts its JVM: the JDK, the arguments, the environment and the directory. */
final class TestJvm {
    private final File home;
    private final File directory;
    private final long forkEvery;
    private final List<String> arguments = new ArrayList<>();
    /** Asked only once the tasks before have run, since a provider may read what they make. */
    private final List<CommandLineArgumentProvider> providers = new ArrayList<>();
    private final Map<String, String> environment = new TreeMap<>();

    TestJvm(Test test) {
        home = test.getJavaLauncher().get().getMetadata().getInstallationPath().getAsFile();
        directory = test.getWorkingDir();
        forkEvery = test.getForkEvery();
        readArguments(test);
        // System.getenv() would make every variable an input of the configuration cache.
        Map<String, String> inherited = new ProcessBuilder().environment();
        inherited.keySet().forEach(name -> environment.put(name, null));
        test.getEnvironment().forEach((name, value) -> environment.put(name, String.valueOf(value)));
        inherited.forEach(environment::remove);
    }

    private void readArguments(Test test) {
        List<CommandLineArgumentProvider> own = test.getJvmArgumentProviders();
        List<CommandLineArgumentProvider> all = new ArrayList<>(own);
        own.clear();
        try {
            for (CommandLineArgumentProvider provider : all) {
                // The core would drop JaCoCo's agent anyway.
                if (!provider.getClass().getName().startsWith("org.gradle.testing.jacoco.")) {
                    (holdsTask(provider) ? own : providers).add(provider);
                }
            }
            arguments.addAll(test.getAllJvmArgs());
        } finally {
            own.clear();
            own.addAll(all);
        }
    }

    /** The configuration cache keeps no task for another task, so such a provider has to be asked now. */
    private static boolean holdsTask(CommandLineArgumentProvider provider) {
        return Arrays.stream(provider.getClass().getDeclaredFields())
                .anyMatch(field -> Task.class.isAssignableFrom(field.getType()));
    }

    void describe(Suite suite) {
        List<String> all = new ArrayList<>(arguments);
        providers.forEach(provider -> provider.asArguments().forEach(all::add));
        // Two things that Gradle gives every test JVM.
        if (all.stream().noneMatch(argument -> argument.startsWith("-Xmx"))) {
            all.add("-Xmx512m");
        }
        all.add("-Dorg.gradle.test.worker=" + Suite.WORKER_NUMBER);
        suite.set("javaHome", home).set("workingDir", directory).set("forkEvery", forkEvery)
                .addJvmArgs(all, directory).putAll("env", environment);
    }
}
