package org.mutastic.maven;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.mutastic.bridge.BuildLog;
import org.mutastic.bridge.Job;
import org.mutastic.bridge.Options;
import org.mutastic.bridge.Part;
import org.mutastic.bridge.Suite;
import org.slf4j.LoggerFactory;

/**
 * Describes one module of a reactor. Its suites are read from Surefire and Failsafe themselves, once Maven has
 * configured them, so that defaults, properties and profiles count just as they do for the version in use.
 */
final class MavenModule {
    static final BuildLog LOG = new BuildLog(LoggerFactory.getLogger("org.mutastic")::info,
            LoggerFactory.getLogger("org.mutastic")::warn, MavenModule::printBare);
    private static final String SUREFIRE = "org.apache.maven.plugins:maven-surefire-plugin:test";
    private static final String FAILSAFE = "org.apache.maven.plugins:maven-failsafe-plugin:integration-test";

    private final Part part;
    private final List<String> wanted;
    private final PitestSettings pitest;
    private final boolean hasOwnTargets;
    private final Set<String> described = new HashSet<>();

    MavenModule(MavenSession session, MavenProject project, Options configured, Options overrides) {
        boolean isUnique = session.getProjects().stream()
                .filter(other -> other.getArtifactId().equals(project.getArtifactId())).count() == 1;
        String name = (isUnique ? "" : project.getGroupId() + ":") + project.getArtifactId();
        part = new Part(name, project.getBasedir()).setOptions(configured, overrides).offerSuite("test");
        wanted = Options.suites(configured, overrides);
        pitest = new PitestSettings(project, LOG);
        hasOwnTargets = !configured.get("include").isEmpty() || !overrides.get("include").isEmpty();
    }

    /** Maven 4 makes System.out a part of its log, with a prefix on each line. */
    private static void printBare(String line) {
        System.out.flush();
        try {
            new FileOutputStream(FileDescriptor.out).write((line + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException closed) {
            LOG.info(line);
        }
    }

    /** The job of these parts, with its reports where the build was started. */
    static Job job(MavenSession session, File root, List<String> parts) throws IOException {
        File target = session.getAllProjects().stream().filter(project -> project.getBasedir().equals(root))
                .map(project -> new File(project.getBuild().getDirectory()))
                .findFirst().orElse(new File(root, "target"));
        return new Job(root, new File(target, "mutastic"), parts, LOG);
    }

    static boolean runsTests(MojoExecution execution) {
        return Arrays.asList(SUREFIRE, FAILSAFE).contains(goal(execution));
    }

    private static String goal(MojoExecution execution) {
        return execution.getGroupId() + ":" + execution.getArtifactId() + ":" + execution.getGoal();
    }

    /** Whether a suite beyond those of `mvn test` is asked for. */
    boolean needsIntegrationPhases() {
        return wanted.stream().anyMatch(name -> !name.equals("test"));
    }

    /** An execution goes by its id, and by "failsafe" or, if `mvn test` runs it, by "test". */
    boolean wants(MojoExecution execution) {
        List<String> names = new ArrayList<>(Collections.singleton(execution.getExecutionId()));
        if (goal(execution).equals(FAILSAFE)) {
            names.add("failsafe");
        } else if (!String.valueOf(execution.getLifecyclePhase()).matches(".*(package|integration-test)")) {
            names.add("test");
        }
        names.forEach(part::offerSuite);
        return !Collections.disjoint(names, wanted);
    }

    /** `project` is as the plugins before this execution left it. */
    void addSuite(MojoExecution execution, Object configuredMojo, MavenProject project) {
        if (!described.add(goal(execution) + "@" + execution.getExecutionId())) {
            return;
        }
        Foreign mojo = new Foreign(configuredMojo);
        if (mojo.call("isSkipExecution").isTrue()) {
            part.noteSkippedTests();
            return;
        }
        Thread thread = Thread.currentThread();
        ClassLoader ours = thread.getContextClassLoader();
        thread.setContextClassLoader(execution.getMojoDescriptor().getPluginDescriptor().getClassRealm());
        try {
            String name = execution.getExecutionId().replaceFirst("^default-test$", "test");
            describe(new Suite(name.equals("default") && goal(execution).equals(FAILSAFE) ? "failsafe" : name),
                    mojo, project);
        } finally {
            thread.setContextClassLoader(ours);
        }
    }

    private void describe(Suite suite, Foreign mojo, MavenProject project) {
        File testClasses = (File) mojo.field("testClassesDirectory").value();
        List<String> scanned = mojo.field("dependenciesToScan").texts();
        if (!testClasses.exists() && scanned.isEmpty()) {
            return;
        }
        mojo.call("setupStuff");
        SurefireTests tests = new SurefireTests(mojo);
        pitest.select(tests.classes());
        if (tests.classes().isEmpty() && SurefireFrameworks.testngSuites(mojo).isEmpty()) {
            return;
        }
        tests.describe(suite);

        Foreign testClassPath = mojo.call("generateTestClasspath");
        Foreign entries = testClassPath.has("toClasspath") ? testClassPath.call("toClasspath") : testClassPath;
        List<String> classPath = entries.call("getClassPath").texts().stream()
                .map(entry -> project.getBasedir().toPath().resolve(entry.trim()).toString())
                .collect(Collectors.toList());
        suite.add("testClasses", TestJars.holding(tests.classes(), classPath));

        SurefireJvm jvm = new SurefireJvm(mojo, project);
        jvm.describe(suite);
        SurefireFrameworks frameworks = new SurefireFrameworks(mojo, testClassPath, classPath);
        frameworks.describe(suite);
        SurefireModules.describe(suite, mojo, jvm, classPath, tests.classes(), frameworks.usesPlatform());
        part.addSuite(suite.add("classPath", frameworks.addedLibraries()));
    }

    /** The module's part of the job, once `project` is compiled. */
    String finish(MavenProject project) {
        File classes = new File(project.getBuild().getOutputDirectory());
        List<File> archives = new ArrayList<>();
        List<Artifact> artifacts = new ArrayList<>(project.getAttachedArtifacts());
        artifacts.removeIf(attached -> !"classes".equals(attached.getClassifier()));
        artifacts.add(project.getArtifact());
        artifacts.stream().map(Artifact::getFile).filter(file -> file != null && file.getName().endsWith(".jar"))
                .forEach(archives::add);
        pitest.describe(part, hasOwnTargets);
        return part.addDirectories("classes", Collections.singleton(classes))
                .addDirectories("sources", sources(project, project.getCompileSourceRoots(), "main"))
                .addDirectories("testSources", sources(project, project.getTestCompileSourceRoots(), "test"))
                .addArchives(archives)
                .toString();
    }

    /** The plugins of other languages read their usual folders without telling Maven. */
    private static List<File> sources(MavenProject project, List<String> roots, String set) {
        List<File> folders = roots.stream().map(File::new).collect(Collectors.toList());
        for (String language : Arrays.asList("kotlin", "groovy", "scala")) {
            folders.add(new File(project.getBasedir(), "src/" + set + "/" + language));
        }
        return folders;
    }
}
