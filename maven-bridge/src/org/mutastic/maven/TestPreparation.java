package org.mutastic.maven;

import java.util.ArrayList;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.project.MavenProject;
import org.mutastic.bridge.BridgeException;

/**
 * Takes a module as far as its tests, without running them. Only the phases that this build has not been through are
 * run, whereas a lifecycle that plugin.xml declares would run all again under `mvn verify`.
 */
final class TestPreparation {
    private final MavenSession session;
    private final MojoExecution check;
    private final LifecycleExecutor lifecycle;
    private final BuildPluginManager realms;
    private final MavenPluginManager mojos;

    TestPreparation(MavenSession session, MojoExecution check, LifecycleExecutor lifecycle, BuildPluginManager realms,
            MavenPluginManager mojos) {
        this.session = session;
        this.check = check;
        this.lifecycle = lifecycle;
        this.realms = realms;
        this.mojos = mojos;
    }

    /** Adds the suites to `module`, and returns the project as those phases left it. */
    MavenProject describe(MavenModule module) {
        return prepare(module.needsIntegrationPhases() ? "post-integration-test" : "test", module);
    }

    /** For a module that is left out, but whose classes others need. */
    void compile() {
        prepare("process-test-classes", null);
    }

    private MavenProject prepare(String lastPhase, MavenModule module) {
        MavenProject project = session.getCurrentProject();
        try {
            List<MojoExecution> suites = new ArrayList<>();
            List<MojoExecution> steps = new ArrayList<>();
            int stepsBeforeTests = Integer.MAX_VALUE;
            for (MojoExecution step : lifecycle.calculateExecutionPlan(session, lastPhase).getMojoExecutions()) {
                if (MavenModule.runsTests(step)) {
                    stepsBeforeTests = lastPhase.equals("test") ? steps.size() : stepsBeforeTests;
                    if (module != null && module.wants(step)) {
                        suites.add(step);
                    }
                } else if (!step.getPlugin().equals(check.getPlugin()) && !instrumentsClasses(step)
                        && !project.hasLifecyclePhase(step.getLifecyclePhase())) {
                    steps.add(step);
                }
            }
            MavenProject prepared = run(project, steps.subList(0, Math.min(stepsBeforeTests, steps.size())));
            session.setCurrentProject(prepared);
            for (MojoExecution suite : suites) {
                realms.getPluginRealm(session, suite.getMojoDescriptor().getPluginDescriptor());
                Mojo mojo = mojos.getConfiguredMojo(Mojo.class, session, suite);
                module.addSuite(suite, mojo, prepared);
                mojos.releaseMojo(mojo, suite);
            }
            return prepared;
        } catch (RuntimeException failure) {
            throw failure;
        } catch (Exception failure) {
            // Maven has a dozen types for a build that cannot be planned or run, each with a full message.
            throw new BridgeException(failure.getMessage());
        } finally {
            session.setCurrentProject(project);
        }
    }

    /** JaCoCo's probes would be mutated as if they were the project's code. */
    private static boolean instrumentsClasses(MojoExecution step) {
        return step.getGroupId().equals("org.jacoco") && step.getGoal().endsWith("instrument")
                || step.getGoal().equals("restore-instrumented-classes");
    }

    private MavenProject run(MavenProject project, List<MojoExecution> steps) throws Exception {
        if (steps.isEmpty()) {
            return project;
        }
        MojoDescriptor forForking = check.getMojoDescriptor().clone();
        forForking.setExecutePhase(steps.get(steps.size() - 1).getLifecyclePhase());
        MojoExecution fork = new MojoExecution(forForking, check.getExecutionId());
        fork.setForkedExecutions(project.getGroupId() + ":" + project.getArtifactId() + ":" + project.getVersion(),
                steps);
        MavenProject copy = lifecycle.executeForkedExecutions(fork, session).get(0);
        copy.setArtifacts(project.getArtifacts());
        // The steps ran on a copy. Later modules find this one's classes only if the original knows of them.
        if (project.getArtifact().getFile() == null) {
            project.getArtifact().setFile(copy.getArtifact().getFile());
        }
        steps.forEach(step -> project.addLifecyclePhase(step.getLifecyclePhase()));
        return copy;
    }
}
