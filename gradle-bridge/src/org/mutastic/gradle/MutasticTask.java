package org.mutastic.gradle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.VerificationException;
import org.mutastic.bridge.BridgeException;
import org.mutastic.bridge.BuildLog;
import org.mutastic.bridge.Job;

/** `gradle mutastic`: concludes what VerdictsTask judged, be it just now or in a build that Gradle remembers. */
@UntrackedTask(because = "a report holds its run's date and the best run so far")
public abstract class MutasticTask extends JobTask {
    @Internal
    public abstract DirectoryProperty getKept();

    @Internal
    public abstract RegularFileProperty getFreshOutcome();

    static VerificationException failure(BridgeException cause) {
        return new VerificationException(cause.getMessage());
    }

    @TaskAction
    public void conclude() throws IOException {
        List<String> fresh = takeFreshOutcome();
        // A VerdictsTask that ran has given the job's warnings.
        Job job = job(fresh.isEmpty() ? log() : BuildLog.SILENT);
        if (job == null) {
            log().info("mutastic is skipped.");
            return;
        }
        try {
            conclude(job, fresh, getKept().get().getAsFile().toPath());
        } catch (BridgeException failure) {
            throw failure(failure);
        }
    }

    private void conclude(Job job, List<String> fresh, Path kept) throws IOException {
        Path verdicts = kept.resolve(VerdictsTask.VERDICTS);
        if (!job.options().allowKeptVerdicts()) {
            core().run(job);
        } else if (fresh.indexOf(job.options().outcomeArguments().toString()) == 0) {
            if (fresh.size() > 1) {
                throw new BridgeException(String.join("\n", fresh.subList(1, fresh.size())));
            }
        } else if (Files.exists(verdicts)) {
            core().replay(job, verdicts);
        } else {
            core().run(job);
        }
    }

    private List<String> takeFreshOutcome() throws IOException {
        Path file = getFreshOutcome().get().getAsFile().toPath();
        List<String> lines = Files.exists(file) ? Files.readAllLines(file) : Collections.emptyList();
        Files.deleteIfExists(file);
        return lines;
    }
}
