package org.mutastic.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.mutastic.bridge.BridgeException;
import org.mutastic.bridge.Options;

/**
 * Answers `mutastic run DIR`, which runs `mvn test` with this core extension: it describes each test run in place of
 * running it. Unlike a plugin, an extension needs no place in a repository.
 */
@Named("mutastic")
@Singleton
public final class AskExtension extends AbstractMavenLifecycleParticipant implements MojoExecutionListener {
    private final Map<String, MavenModule> modules = new ConcurrentHashMap<>();

    @Override
    public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
        if (!MavenModule.runsTests(event.getExecution())) {
            return;
        }
        try {
            MavenModule module = module(event.getSession(), event.getProject());
            if (isAskedFor(event.getSession(), event.getProject()) && module.wants(event.getExecution())) {
                module.addSuite(event.getExecution(), event.getMojo(), event.getProject());
            }
            new Foreign(event.getMojo()).setField("skip", true);
        } catch (BridgeException failure) {
            throw new MojoExecutionException(failure.getMessage());
        }
    }

    @Override
    public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

    @Override
    public void afterExecutionFailure(MojoExecutionEvent event) {}

    @Override
    public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
        if (session.getResult().hasExceptions()) {
            return;
        }
        List<String> parts = session.getProjects().stream().filter(project -> isAskedFor(session, project))
                .map(project -> module(session, project).finish(project)).collect(Collectors.toList());
        try {
            MavenModule.job(session, new File(question(session, "directory")), parts)
                    .answer(Paths.get(question(session, "answer")));
        } catch (IOException failure) {
            throw new MavenExecutionException("Cannot write mutastic's job: " + failure, failure);
        }
    }

    private MavenModule module(MavenSession session, MavenProject project) {
        return modules.computeIfAbsent(project.getId(), id -> new MavenModule(session, project, new Options(),
                new Options().set("suite", question(session, "suites"))));
    }

    /** When DIR is one module, those that it needs are built too. */
    private static boolean isAskedFor(MavenSession session, MavenProject project) {
        return session.getRequest().getMakeBehavior() == null
                || project.getBasedir().toPath().normalize().equals(Paths.get(question(session, "directory")));
    }

    private static String question(MavenSession session, String name) {
        return session.getUserProperties().getProperty("mutastic.ask." + name);
    }
}
