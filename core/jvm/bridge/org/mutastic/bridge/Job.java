package org.mutastic.bridge;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The job of docs/job.md, put together from the parts of a build's modules. */
public final class Job {
    private final File root;
    private final File out;
    private final BuildLog log;
    private final JsonArray modules = new JsonArray();
    private final JsonArray suites = new JsonArray();
    private final Options options = new Options();
    private final Archives archives = new Archives();
    private final Set<String> wantedSuites = new TreeSet<>();
    private final Set<String> offeredSuites = new TreeSet<>();
    private boolean hasClasses;
    private boolean skipsTests;

    /** Each of `parts` is the text of a Part. */
    public Job(File root, File out, List<String> parts, BuildLog log) {
        this.root = root;
        this.out = out;
        this.log = log;
        parts.forEach(part -> add(Json.parse(part)));
    }

    private void add(JsonObject part) {
        JsonObject module = part.getObject("module");
        List<String> classes = Json.strings(module, "classes");
        if (!classes.isEmpty() || !part.getArray("suites").isEmpty()) {
            module.putIfAbsent("classes", new JsonArray());
            modules.add(module);
        }
        suites.addAll(Json.objects(part, "suites"));
        options.merge(new Options().setAll(part.getObject("options")), module.getString("name"), log);
        Json.strings(part, "archives").forEach(archive -> archives.add(archive, classes));
        wantedSuites.addAll(Json.strings(part, "wanted"));
        offeredSuites.addAll(Json.strings(part, "offered"));
        hasClasses |= !classes.isEmpty();
        skipsTests |= part.has("skipsTests");
    }

    /** For a plugin: runs the core, which is unpacked under `cache`. Its input files go to `scratch`. */
    public void run(Path cache, Path scratch) {
        String idle = whyIdle();
        if (idle != null) {
            log.info(idle);
            return;
        }
        try {
            Path job = write(scratch.resolve("job.json"));
            Path arguments = Files.write(scratch.resolve("arguments"), options.toArguments());
            String command = PackedCore.unpack(cache).toString();
            new CoreProcess(log).run(root, scratch.resolve("stderr"),
                    Arrays.asList(command, "run", "--job", job.toString(), "--format", "jsonl", "@" + arguments));
        } catch (IOException failure) {
            throw new BridgeException("mutastic could not run: " + failure);
        }
    }

    /** For `mutastic run DIR`: leaves job.json in `folder`, or a file named "refusal" that says why there is none. */
    public void answer(Path folder) throws IOException {
        String refusal;
        try {
            refusal = whyIdle();
            if (refusal == null) {
                write(folder.resolve("job.json"));
                return;
            }
        } catch (BridgeException failure) {
            refusal = failure.getMessage();
        }
        Files.write(folder.resolve("refusal"), refusal.getBytes(StandardCharsets.UTF_8));
    }

    private String whyIdle() {
        if (!hasClasses) {
            return "The build has no compiled classes, so there is nothing to mutate.";
        }
        for (String suite : wantedSuites) {
            if (!offeredSuites.contains(suite)) {
                throw new BridgeException("The build has no test suite named " + suite + ". It has: "
                        + String.join(", ", offeredSuites) + ".");
            }
        }
        return suites.isEmpty() && skipsTests ? "The build skips its tests, so no mutant is judged." : null;
    }

    private Path write(Path file) throws IOException {
        for (Object suite : suites) {
            archives.exposeClassesTo((JsonObject) suite);
        }
        JsonObject json = JsonObject.builder()
                .value("version", 1)
                .value("root", root.toString())
                .value("out", out.toString())
                .array("modules", modules)
                .array("suites", suites)
                .done();
        Files.createDirectories(file.getParent());
        return Files.write(file, JsonWriter.indent("  ").string().value(json).done().getBytes(StandardCharsets.UTF_8));
    }
}
