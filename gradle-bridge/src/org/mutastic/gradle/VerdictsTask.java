package org.mutastic.gradle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gradle.api.Task;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Provider;
import org.gradle.api.specs.Spec;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.LocalState;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.mutastic.bridge.BridgeException;
import org.mutastic.bridge.BuildLog;
import org.mutastic.bridge.Core;
import org.mutastic.bridge.Job;

/**
 * Runs the core, unless Gradle has the verdicts for the same inputs. Only verdicts are kept: MutasticTask, which
 * always runs, gives the outcome, the date and the best run.
 */
@CacheableTask
public abstract class VerdictsTask extends JobTask {
    static final String VERDICTS = "mutation.json";

    /** Any other run, such as a `verify`, would only cost the kept verdicts and the time to hash the inputs. */
    static final class IsWhole implements Spec<Task> {
        @Override
        public boolean isSatisfiedBy(Task task) {
            Job job = ((JobTask) task).job(BuildLog.SILENT);
            return job != null && job.options().allowKeptVerdicts();
        }
    }

    /** Stays empty after a run that did not judge the whole job. */
    @OutputDirectory
    public abstract DirectoryProperty getKept();

    /** There only if the core has just run: the outcome arguments on one line, then why the build fails, if it does. */
    @LocalState
    public abstract RegularFileProperty getFreshOutcome();

    @Input
    public Provider<String> getSettings() {
        return inputs().map(inputs -> inputs.settings(getUserHome().get().getAsFile()));
    }

    @Classpath
    public Provider<List<File>> getClassPaths() {
        return inputs().map(JobInputs::classPaths);
    }

    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    public Provider<List<File>> getOtherFiles() {
        return inputs().map(JobInputs::otherFiles);
    }

    /** Made from the parts, so that Gradle asks only once they are written. */
    private Provider<JobInputs> inputs() {
        return getParts().getElements().map(written -> new JobInputs(job(BuildLog.SILENT)));
    }

    @TaskAction
    public void judge() throws IOException {
        Path kept = getKept().get().getAsFile().toPath();
        Files.deleteIfExists(kept.resolve(VERDICTS));
        Job job = job(log());
        List<String> outcome = new ArrayList<>(Arrays.asList(job.options().outcomeArguments().toString()));
        Core core = core();
        try {
            core.run(job);
        } catch (BridgeException failure) {
            if (core.completeReport() == null) {
                throw MutasticTask.failure(failure);
            }
            outcome.add(failure.getMessage());
        }
        Path report = core.completeReport();
        if (report != null) {
            Files.copy(report, kept.resolve(VERDICTS));
        }
        Files.write(getFreshOutcome().get().getAsFile().toPath(), outcome);
    }
}
