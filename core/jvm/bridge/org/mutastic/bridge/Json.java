package org.mutastic.bridge;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import java.util.List;
import java.util.stream.Collectors;

/** The few shapes of JSON that a job is made of. */
final class Json {
    private Json() {}

    /** Null for anything but an object. */
    static JsonObject parse(String text) {
        try {
            return JsonParser.object().from(text);
        } catch (JsonParserException notAnObject) {
            return null;
        }
    }

    /** Adds each item's text to the list under `key`. */
    static void append(JsonObject object, String key, Iterable<?> items) {
        for (Object item : items) {
            ((JsonArray) object.computeIfAbsent(key, absent -> new JsonArray())).add(item.toString());
        }
    }

    static List<String> strings(JsonObject object, String key) {
        return object.getArray(key, new JsonArray()).stream().map(String.class::cast).collect(Collectors.toList());
    }

    /** The object under `key`, which is made if there is none. */
    static JsonObject child(JsonObject object, String key) {
        return (JsonObject) object.computeIfAbsent(key, absent -> new JsonObject());
    }
}
