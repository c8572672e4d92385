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
    private final CoreProcess process;

    /** `tool` is "maven" or "gradle". The core is unpacked under `cache`, and its input files go to `scratch`. */
    public Core(String tool, Path cache, Path scratch, BuildLog log) {
        this.tool = tool;
        this.cache = cache;
        this.scratch = scratch;
        this.log = log;
        process = new CoreProcess(log);
    }

    public void run(Job job) {
        String idle = job.whyIdle();
        if (idle == null) {
            start(job, job.options().arguments(any -> true), "run", "--job", scratch.resolve("job.json").toString());
        } else {
            log.info(idle);
        }
    }

    /** Concludes the verdicts of an earlier run of this job as a run of today. */
    public void report(Job job, Path verdicts, Path out) {
        start(job, job.options().outcomeArguments(), "report", verdicts.toString(), "--out", out.toString());
    }

    /** The mutation.json that was written, if it covers the whole job; else null. */
    public Path completeReport() {
        JsonObject finished = process.finished();
        return finished.getBoolean("complete") ? Paths.get(finished.getObject("reports").getString("json")) : null;
    }

    private void start(Job job, List<String> options, String... words) {
        try {
            job.write(scratch.resolve("job.json"));
            List<String> command = new ArrayList<>(Arrays.asList(words));
            command.add(0, PackedCore.unpack(cache).toString());
            Path arguments = Files.write(scratch.resolve("arguments"), options);
            command.addAll(Arrays.asList("--bridge", tool, "--format", "jsonl", "@" + arguments));
            process.run(job.root(), scratch.resolve("stderr"), command);
        } catch (IOException failure) {
            throw new BridgeException("mutastic could not run: " + failure);
        }
    }
}
