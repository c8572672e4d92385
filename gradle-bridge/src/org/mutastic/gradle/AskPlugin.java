package org.mutastic.gradle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.Map;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.invocation.Gradle;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.mutastic.bridge.Options;

/** Answers `mutastic run DIR` through ask.gradle. Its tasks have names of their own: the build may use the plugin. */
public final class AskPlugin implements Plugin<Gradle> {
    private static final String PART = "mutasticAskPart";

    @Override
    public void apply(Gradle gradle) {
        // An init script also runs for buildSrc and for included builds.
        if (gradle.getParent() != null) {
            return;
        }
        Map<String, String> question = gradle.getStartParameter().getSystemPropertiesArgs();
        Options suites = new Options().set("suite", question.get("mutastic.ask.suites"));
        File directory = new File(question.get("mutastic.ask.directory"));
        gradle.projectsEvaluated(evaluated -> {
            Project asked = gradle.getRootProject().getAllprojects().stream()
                    .filter(project -> project.getProjectDir().equals(directory))
                    .findFirst().orElse(gradle.getRootProject());
            asked.getAllprojects().forEach(project -> PartTask.register(project, PART, Options::new, () -> suites));
            asked.getTasks().register("mutasticAsk", AskTask.class, task -> {
                task.gather(asked, PART);
                task.getAnswer().set(question.get("mutastic.ask.answer"));
            });
        });
    }

    @UntrackedTask(because = "each question has a new folder for its answer")
    public abstract static class AskTask extends JobTask {
        @Internal
        public abstract Property<String> getAnswer();

        @TaskAction
        public void answer() throws IOException {
            job(log()).answer(Paths.get(getAnswer().get()));
        }
    }
}
