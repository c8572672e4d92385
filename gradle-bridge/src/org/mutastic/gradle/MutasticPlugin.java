package org.mutastic.gradle;

import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.execution.TaskExecutionGraph;
import org.gradle.api.file.Directory;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.language.base.plugins.LifecycleBasePlugin;
import org.mutastic.bridge.Options;

/**
 * The plugin org.mutastic. It covers the project that applies it and all below. Wherever that is, the root gets a
 * task too, so that `gradle mutastic` gives one report.
 */
public final class MutasticPlugin implements Plugin<Project> {
    private static final String NAME = "mutastic";
    private static final String VERDICTS = "mutasticVerdicts";
    static final String PART = "mutasticPart";

    @Override
    public void apply(Project project) {
        project.getExtensions().create(NAME, MutasticExtension.class);
        for (Project each : project.getAllprojects()) {
            if (!each.getTasks().getNames().contains(PART)) {
                PartTask.register(each, PART, () -> configured(each), () -> overrides(each.getProviders()));
            }
        }
        register(project.getRootProject());
        register(project);
    }

    private static void register(Project project) {
        if (project.getTasks().getNames().contains(NAME)) {
            return;
        }
        Provider<Directory> folder = project.getLayout().getBuildDirectory().dir("tmp/" + VERDICTS);
        TaskProvider<VerdictsTask> verdicts = project.getTasks().register(VERDICTS, VerdictsTask.class, task -> {
            setUp(task, project);
            task.onlyIf(new VerdictsTask.IsWhole());
            task.getKept().set(folder.map(parent -> parent.dir("kept")));
            task.getFreshOutcome().set(folder.map(parent -> parent.file("outcome")));
        });
        project.getTasks().register(NAME, MutasticTask.class, task -> {
            setUp(task, project);
            task.setGroup(LifecycleBasePlugin.VERIFICATION_GROUP);
            task.setDescription("Runs the tests against mutants of the code, and fails under the threshold.");
            task.dependsOn(verdicts);
            task.getKept().set(verdicts.get().getKept());
            task.getFreshOutcome().set(verdicts.get().getFreshOutcome());
        });
    }

    private static void setUp(JobTask task, Project project) {
        task.gather(project, PART);
        project.getGradle().getTaskGraph().whenReady(graph -> {
            if (isCoveredFromAbove(project, graph)) {
                task.setEnabled(false);
            }
        });
    }

    private static boolean isCoveredFromAbove(Project project, TaskExecutionGraph graph) {
        Project parent = project.getParent();
        return parent != null && (parent.getTasks().getNames().contains(NAME)
                && graph.hasTask(parent.getTasks().getByName(NAME)) || isCoveredFromAbove(parent, graph));
    }

    /** A project's block adds to those above it. */
    private static Options configured(Project project) {
        Options options = project.getParent() == null ? new Options() : configured(project.getParent());
        MutasticExtension block = project.getExtensions().findByType(MutasticExtension.class);
        if (block != null) {
            block.addTo(options);
        }
        return options;
    }

    private static Options overrides(ProviderFactory providers) {
        return new Options()
                .setFromProperties(providers.gradlePropertiesPrefixedBy(NAME + ".").get())
                .setFromProperties(providers.systemPropertiesPrefixedBy(NAME + ".").get());
    }
}
