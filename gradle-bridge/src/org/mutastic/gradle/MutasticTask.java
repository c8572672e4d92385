package org.mutastic.gradle;

import java.io.IOException;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.VerificationException;
import org.mutastic.bridge.BridgeException;
import org.mutastic.bridge.Job;

/** `gradle mutastic`. */
@UntrackedTask(because = "a report holds its run's date and the best run so far; the core reuses the verdicts itself")
public abstract class MutasticTask extends JobTask {
    @Internal
    public abstract DirectoryProperty getCoreCache();

    @TaskAction
    public void judge() throws IOException {
        Job job = job();
        if (job == null) {
            getLogger().lifecycle("mutastic is skipped.");
            return;
        }
        try {
            job.run(getCoreCache().get().getAsFile().toPath(), getTemporaryDir().toPath());
        } catch (BridgeException failure) {
            throw new VerificationException(failure.getMessage());
        }
    }
}
