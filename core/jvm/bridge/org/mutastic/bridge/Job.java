package org.mutastic.bridge;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The job of docs/job.md, put together from the parts of a build's modules. */
public final class Job {
    private final File root;
    private final File out;
    private final JsonArray modules = new JsonArray();
    private final JsonArray suites = new JsonArray();
    private final Options options = new Options();
    private final Archives archives = new Archives();
    private final Set<String> wantedSuites = new TreeSet<>();
    private final Set<String> offeredSuites = new TreeSet<>();
    private final List<File> inputs = new ArrayList<>();
    private boolean hasClasses;
    private boolean skipsTests;

    /** Each of `parts` is the text of a Part. */
    public Job(File root, File out, List<String> parts, BuildLog log) throws IOException {
        this.root = root;
        this.out = out;
        parts.forEach(part -> add(Json.parse(part), log));
        for (Object suite : suites) {
            archives.exposeClassesTo((JsonObject) suite);
        }
    }

    private void add(JsonObject part, BuildLog log) {
        JsonObject module = part.getObject("module");
        List<String> classes = Json.strings(module, "classes");
        if (!classes.isEmpty() || !part.getArray("suites").isEmpty()) {
            module.putIfAbsent("classes", new JsonArray());
            modules.add(module);
        }
        suites.addAll(part.getArray("suites"));
        options.merge(new Options().setAll(part.getObject("options")), module.getString("name"), log);
        Json.strings(part, "archives").forEach(archive -> archives.add(archive, classes));
        wantedSuites.addAll(Json.strings(part, "wanted"));
        offeredSuites.addAll(Json.strings(part, "offered"));
        Json.strings(part, "inputs").forEach(input -> inputs.add(new File(input)));
        hasClasses |= !classes.isEmpty();
        skipsTests |= part.has("skipsTests");
    }

    public File root() {
        return root;
    }

    public Options options() {
        return options;
    }

    /** The paths under a key of the modules or of the suites, in order. */
    public List<File> paths(String key) {
        List<File> paths = new ArrayList<>();
        Stream.concat(modules.stream(), suites.stream()).map(JsonObject.class::cast).forEach(each -> {
            List<String> values = each.isString(key) ? Arrays.asList(each.getString(key)) : Json.strings(each, key);
            values.forEach(value -> paths.add(new File(value)));
        });
        return paths;
    }

    /** What else the build knows its tests to read. */
    public List<File> inputs() {
        return inputs;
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

    /** Null unless there is nothing for the core to do. */
    String whyIdle() {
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

    Path write(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.write(file, toString().getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public String toString() {
        JsonObject json = JsonObject.builder()
                .value("version", 1)
                .value("root", root.toString())
                .value("out", out.toString())
                .array("modules", modules)
                .array("suites", suites)
                .done();
        return JsonWriter.indent("  ").string().value(json).done();
    }
}
