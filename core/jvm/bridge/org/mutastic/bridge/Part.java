package org.mutastic.bridge;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import java.io.File;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** What one module adds to the job. It travels as text, since modules may load the plugin apart. */
public final class Part {
    private final JsonObject json = new JsonObject();
    private final JsonObject module = Json.child(json, "module");
    private final JsonArray suites = new JsonArray();

    public Part(String name, File directory) {
        module.put("name", name);
        module.put("directory", directory.toString());
        json.put("suites", suites);
        json.put("options", new JsonObject());
    }

    /** For `classes`, `sources` and `testSources`. Builds name many directories that they never make. */
    public Part addDirectories(String key, Collection<File> directories) {
        Json.append(module, key, directories.stream().filter(File::exists).distinct().collect(Collectors.toList()));
        return this;
    }

    /** The jars that the build packs the module's classes into. */
    public Part addArchives(Collection<File> archives) {
        Json.append(json, "archives", archives);
        return this;
    }

    /** What else the build knows its tests to read. */
    public Part addInputs(Collection<File> inputs) {
        Json.append(json, "inputs", inputs);
        return this;
    }

    /** For `include` and `exclude`. */
    public Part addGlobs(String key, List<String> globs) {
        Json.append(module, key, globs);
        return this;
    }

    /** What the build file asks for, and what the command line asks for in its place. */
    public Part setOptions(Options configured, Options overrides) {
        JsonObject options = configured.toJson();
        for (String key : Arrays.asList("include", "exclude")) {
            options.remove(key);
            if (overrides.get(key).isEmpty()) {
                addGlobs(key, configured.get(key));
            }
        }
        options.putAll(overrides.toJson());
        options.remove("skip");
        Json.append(json, "wanted", new Options().setAll(options).get("suite"));
        options.remove("suite");
        json.put("options", options);
        return this;
    }

    /** A name that `--suite` could give for this module, whether or not it did. */
    public Part offerSuite(String name) {
        Json.append(json, "offered", Collections.singleton(name));
        return this;
    }

    /** The build has tests here and is told not to run them. */
    public Part noteSkippedTests() {
        json.put("skipsTests", true);
        return this;
    }

    public Part addSuite(Suite suite) {
        if (suite.json.has("testngSuites") || !suite.json.getArray("tests").isEmpty()) {
            suites.add(suite.set("module", module.get("name")).json);
        }
        return this;
    }

    @Override
    public String toString() {
        return JsonWriter.string(json);
    }
}
