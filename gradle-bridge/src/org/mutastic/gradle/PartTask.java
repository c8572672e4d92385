package org.mutastic.gradle;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.gradle.api.DefaultTask;
import org.gradle.api.Project;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.mutastic.bridge.Options;

/** Builds what a project's tests need, and writes that project's part of the job. */
@UntrackedTask(because = "it only writes down settings, which takes less time than comparing them")
public abstract class PartTask extends DefaultTask {
    @Internal
    public abstract Property<GradleModule> getModule();

    /** Empty for a project that is left out. */
    @OutputFile
    public abstract RegularFileProperty getPart();

    /** The options are asked for only once the build scripts have run. */
    static void register(Project project, String name, Supplier<Options> configured, Supplier<Options> overrides) {
        Supplier<Selection> selection = () -> new Selection(project, configured.get(), overrides.get());
        project.getTasks().register(name, PartTask.class, task -> {
            task.getPart().set(project.getLayout().getBuildDirectory().file("tmp/" + name + "/part.json"));
            // The configuration cache keeps this value. Without it, it is made when the task runs.
            task.getModule().set(project.provider(() -> new GradleModule(project, selection.get())));
            task.dependsOn((Callable<?>) () -> selection.get().prerequisites());
            project.getGradle().getTaskGraph().whenReady(graph -> {
                if (graph.hasTask(task)) {
                    selection.get().tests().forEach(test -> FirstActions.runBefore(task, test));
                }
            });
        });
    }

    @TaskAction
    public void describe() throws IOException {
        Path part = getPart().get().getAsFile().toPath();
        // Only the plugin has a cache to feed, and listing the inputs may download them.
        boolean listsInputs = getName().equals(MutasticPlugin.PART);
        Files.write(part, getModule().get().describe(part.getParent(), listsInputs).getBytes(StandardCharsets.UTF_8));
    }
}
