package org.mutastic.bridge;

import com.grack.nanojson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The commands that a plugin gives the core. Each throws a BridgeException unless the build may pass. */
public final class Core {
    private final String tool;
    private final Path cache;
    private final Path scratch;
    private final BuildLog log;
    private JsonObject finished = new JsonObject();

    /** `tool` is "maven" or "gradle". The core is unpacked under `cache`, and its input files go to `scratch`. */
    public Core(String tool, Path cache, Path scratch, BuildLog log) {
        this.tool = tool;
        this.cache = cache;
        this.scratch = scratch;
        this.log = log;
    }

    public void run(Job job) {
        String idle = job.whyIdle();
        if (idle == null) {
            start(job);
        } else {
            log.info(idle);
        }
    }

    /** Concludes the verdicts of an earlier run of this job as a run of today. */
    public void replay(Job job, Path verdicts) {
        start(job, "--verdicts=" + verdicts);
    }

    /** The mutation.json that was written, if it covers the whole job; else null. */
    public Path completeReport() {
        return finished.getBoolean("complete") ? Paths.get(finished.getObject("reports").getString("json")) : null;
    }

    private void start(Job job, String... more) {
        CoreProcess process = new CoreProcess(log, job.options().get("format").contains("jsonl"));
        try {
            Path arguments = scratch.resolve("arguments");
            List<String> command = new ArrayList<>(Arrays.asList(PackedCore.unpack(cache).toString(), "run",
                    "--bridge=" + tool, "--job=" + job.write(scratch.resolve("job.json")), "@" + arguments));
            command.addAll(Arrays.asList(more));
            Files.write(arguments, job.options().arguments(any -> true));
            process.run(job.root(), scratch.resolve("stderr"), command);
        } catch (IOException failure) {
            throw new BridgeException("mutastic could not run: " + failure);
        } finally {
            finished = process.finished();
        }
    }
}
