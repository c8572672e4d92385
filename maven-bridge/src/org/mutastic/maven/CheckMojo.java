package org.mutastic.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.mutastic.bridge.BridgeException;
import org.mutastic.bridge.Core;
import org.mutastic.bridge.Options;

/** `mvn mutastic:check`. Each module describes itself, and the last to do so runs the core for all. */
public final class CheckMojo extends OptionsMojo {
    private MavenSession session;
    private MavenProject project;
    private MojoExecution execution;
    private LifecycleExecutor lifecycle;
    private BuildPluginManager realms;
    private MavenPluginManager mojos;

    @Override
    public void execute() throws MojoFailureException {
        try {
            List<String> parts = Reactor.checkIn(session, execution, project, describe());
            if (parts == null) {
                MavenModule.LOG.info("The mutants of all modules are judged together, after the last one.");
            } else if (!parts.isEmpty()) {
                File root = new File(session.getExecutionRootDirectory()).toPath().normalize().toFile();
                Path cache = session.getRepositorySession().getLocalRepository().getBasedir().toPath();
                Path scratch = Paths.get(project.getBuild().getDirectory(), "mutastic-job");
                new Core("maven", cache.resolve(".cache/mutastic").toAbsolutePath(), scratch, MavenModule.LOG)
                        .run(MavenModule.job(session, root, parts));
            }
        } catch (BridgeException failure) {
            throw new MojoFailureException(failure.getMessage());
        } catch (IOException failure) {
            throw new MojoFailureException("mutastic could not read the build: " + failure);
        }
    }

    /** "" for a module that is left out. */
    private String describe() {
        Options configured = configured(project.getProperties());
        Options overrides = new Options().setFromProperties(session.getUserProperties());
        TestPreparation preparation = new TestPreparation(session, execution, lifecycle, realms, mojos);
        if (Options.isSkipped(configured, overrides)) {
            boolean isNeeded = !session.getProjectDependencyGraph().getDownstreamProjects(project, false).isEmpty();
            if (isNeeded && execution.getSource() == MojoExecution.Source.CLI) {
                preparation.compile();
            }
            MavenModule.LOG.info("mutastic is skipped.");
            return "";
        }
        MavenModule module = new MavenModule(session, project, configured, overrides);
        return module.finish(preparation.describe(module));
    }
}
