package org.mutastic.gradle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.gradle.api.Project;
import org.gradle.api.internal.TaskInternal;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.bundling.AbstractArchiveTask;
import org.gradle.api.tasks.testing.Test;
import org.mutastic.bridge.Options;
import org.mutastic.bridge.Part;

/** One project, in a form that the configuration cache can keep: it holds no task and reads no file until asked. */
public final class GradleModule {
    private final String name;
    private final File directory;
    private final boolean skipped;
    private final Options configured;
    private final Options overrides;
    private final List<String> testTasks;
    private final List<File> classes = new ArrayList<>();
    private final List<File> archives = new ArrayList<>();
    private final List<File> sources = new ArrayList<>();
    private final List<File> testSources = new ArrayList<>();
    private final List<GradleSuite> suites = new ArrayList<>();
    private boolean skipsTests;

    GradleModule(Project project, Selection selection) {
        name = project.getParent() == null ? project.getName() : project.getPath();
        directory = project.getProjectDir();
        skipped = selection.isSkipped();
        configured = selection.configured;
        overrides = selection.overrides;
        testTasks = new ArrayList<>(project.getTasks().withType(Test.class).getNames());
        SourceSet main = selection.main();
        if (main != null) {
            classes.addAll(main.getOutput().getClassesDirs().getFiles());
            sources.addAll(sourcesOf(main));
            AbstractArchiveTask jar =
                    project.getTasks().withType(AbstractArchiveTask.class).findByName(main.getJarTaskName());
            if (jar != null) {
                archives.add(jar.getArchiveFile().get().getAsFile());
            }
        }
        for (Test test : selection.tests()) {
            TaskInternal task = test;
            if (!test.getEnabled() || !task.getOnlyIf().isSatisfiedBy(task)) {
                skipsTests = true;
                continue;
            }
            suites.add(new GradleSuite(test));
            for (SourceSet set : selection.sourceSets()) {
                if (!Collections.disjoint(set.getOutput().getClassesDirs().getFiles(),
                        test.getTestClassesDirs().getFiles())) {
                    testSources.addAll(sourcesOf(set));
                }
            }
        }
    }

    private static List<File> sourcesOf(SourceSet set) {
        List<File> directories = new ArrayList<>(set.getAllSource().getSrcDirs());
        directories.removeAll(set.getResources().getSrcDirs());
        directories.addAll(set.getJava().getSrcDirs());
        return directories;
    }

    /** The text of its part, or "" if it is left out. Files that the part names may go to `scratch`. */
    String describe(Path scratch, boolean listsInputs) throws IOException {
        if (skipped) {
            return "";
        }
        Part part = new Part(name, directory).setOptions(configured, overrides).addArchives(archives)
                .addDirectories("classes", classes)
                .addDirectories("sources", sources)
                .addDirectories("testSources", testSources);
        testTasks.forEach(part::offerSuite);
        for (GradleSuite suite : suites) {
            part.addSuite(suite.describe(scratch));
            if (listsInputs) {
                part.addInputs(suite.otherInputs());
            }
        }
        return (skipsTests ? part.noteSkippedTests() : part).toString();
    }
}
