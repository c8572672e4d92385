package org.mutastic.bridge;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import java.io.File;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** One way of starting a test JVM, under the keys of docs/job.md. */
public final class Suite {
    public static final String WORKER_NUMBER = "${mutastic.worker}";
    private static final List<String> PATH_OPTIONS = Arrays.asList("--module-path", "-p", "--patch-module");

    final JsonObject json = new JsonObject();

    public Suite(String name) {
        json.put("name", name);
        json.put("tests", new JsonArray());
    }

    /** Files are absolute. */
    public Suite set(String key, Object value) {
        json.put(key, value instanceof File ? value.toString() : value);
        return this;
    }

    public Suite add(String key, Iterable<?> items) {
        Json.append(json, key, items);
        return this;
    }

    public Suite add(String key, Object item) {
        return add(key, Collections.singleton(item));
    }

    public Suite putAll(String key, Map<String, String> entries) {
        Json.child(json, key).putAll(entries);
        return this;
    }

    public Suite patchModule(String module, Iterable<?> paths) {
        Json.append(Json.child(json, "patchModules"), module, paths);
        return this;
    }

    /** Module paths that a build spells out go under their own keys, where the core swaps in the mutated classes. */
    public Suite addJvmArgs(List<String> arguments, File workingDir) {
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext();) {
            String argument = rest.next();
            String[] option = argument.split("=", 2);
            if (!PATH_OPTIONS.contains(option[0]) || option.length == 1 && !rest.hasNext()) {
                add("jvmArgs", argument);
                continue;
            }
            String value = option.length == 2 ? option[1] : rest.next();
            int nameEnd = option[0].equals("--patch-module") ? value.indexOf('=') : -1;
            for (String entry : value.substring(nameEnd + 1).split(File.pathSeparator)) {
                File path = workingDir.toPath().resolve(entry).normalize().toFile();
                if (nameEnd < 0) {
                    add("modulePath", path);
                } else {
                    patchModule(value.substring(0, nameEnd), Collections.singleton(path));
                }
            }
        }
        return this;
    }
}
