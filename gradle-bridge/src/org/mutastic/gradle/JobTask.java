package org.mutastic.gradle;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.gradle.api.DefaultTask;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.Internal;
import org.mutastic.bridge.BuildLog;
import org.mutastic.bridge.Core;
import org.mutastic.bridge.Job;

/** A task that needs the job of a project and of those below it. */
public abstract class JobTask extends DefaultTask {
    /** They hold absolute paths, so they are no input of a task that is cached. */
    @Internal
    public abstract ConfigurableFileCollection getParts();

    @Internal
    public abstract DirectoryProperty getRoot();

    @Internal
    public abstract DirectoryProperty getDefaultOut();

    @Internal
    public abstract DirectoryProperty getUserHome();

    /** Gradle lets only a project's own tasks resolve its class paths, so each has a task that writes its part. */
    final void gather(Project project, String partTask) {
        getRoot().set(project.getLayout().getProjectDirectory());
        getDefaultOut().set(project.getLayout().getBuildDirectory().dir("mutastic"));
        getUserHome().set(project.getGradle().getGradleUserHomeDir());
        getParts().from((Callable<?>) () -> project.getAllprojects().stream()
                // With configuration on demand, Gradle would leave the others without their code.
                .map(each -> each == project ? each : project.evaluationDependsOn(each.getPath()))
                .filter(each -> each.getTasks().getNames().contains(partTask))
                .map(each -> each.getTasks().named(partTask))
                .collect(Collectors.toList()));
        dependsOn(getParts());
    }

    /** Null if every project is left out. */
    final Job job(BuildLog log) {
        try {
            List<String> parts = new ArrayList<>();
            for (File part : getParts()) {
                if (part.length() > 0) {
                    parts.add(new String(Files.readAllBytes(part.toPath()), StandardCharsets.UTF_8));
                }
            }
            return parts.isEmpty() ? null
                    : new Job(getRoot().get().getAsFile(), getDefaultOut().get().getAsFile(), parts, log);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    final Core core() {
        return new Core("gradle", getUserHome().get().getAsFile().toPath().resolve("caches/mutastic"),
                getTemporaryDir().toPath(), log());
    }

    final BuildLog log() {
        return new BuildLog(getLogger()::lifecycle, getLogger()::warn, getLogger()::quiet);
    }
}
