package org.mutastic.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.mutastic.bridge.Job;

/** What a job's verdicts depend on, in a form that is the same wherever the checkout lies. */
final class JobInputs {
    private final Job job;

    JobInputs(Job job) {
        this.job = job;
    }

    String settings(File userHome) {
        Map<String, String> variables = new TreeMap<>(new ProcessBuilder().environment());
        variables.keySet().removeIf(name -> !name.matches("MUTASTIC_.*|_?(JDK_)?JAVA_(TOOL_)?OPTIONS"));
        String settings = job + "\n" + job.options().judgingArguments() + "\n" + variables;
        for (File home : job.paths("javaHome")) {
            if (new File(home, "release").isFile()) {
                settings = settings.replace(home.toString(), "<JDK>");
            }
        }
        return settings.replace(userHome.toString(), "<Gradle>").replace(job.root().toString(), "<root>");
    }

    List<File> classPaths() {
        return paths("classes", "testClasses", "modulePath", "classPath");
    }

    List<File> otherFiles() {
        List<File> files = paths("sources", "testSources", "testngSuites");
        files.addAll(job.inputs());
        paths("javaHome").forEach(home -> files.add(new File(home, "release")));
        files.add(new File(job.root(), ".mutastic"));
        job.options().get("config").forEach(path -> files.add(job.root().toPath().resolve(path).toFile()));
        Set<File> configurations = new LinkedHashSet<>();
        for (File module : paths("directory")) {
            // Tests often read data that lies beside them without the build declaring it.
            files.add(new File(module, "src"));
            for (File directory = module; directory != null; directory = directory.getParentFile()) {
                configurations.add(new File(directory, "mutastic.yaml"));
            }
        }
        configurations.stream().filter(File::isFile).forEach(files::add);
        return files;
    }

    private List<File> paths(String... keys) {
        List<File> paths = new ArrayList<>();
        Arrays.stream(keys).map(job::paths).forEach(paths::addAll);
        return paths;
    }
}
