package org.mutastic.worker;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Which tests the build runs, and how it configures their frameworks. */
final class Settings {
    final List<String> includeTags;
    final List<String> excludeTags;
    final List<String> includeEngines;
    final List<String> excludeEngines;
    final List<String> testngSuites;
    final Map<String, String> configuration = new LinkedHashMap<>();

    private final List<String> frameworks;
    private final List<String> mustMatch;
    private final List<String> mustNotMatch;
    private final Map<String, Pattern> compiled = new LinkedHashMap<>();

    Settings(Wire wire) throws IOException {
        frameworks = wire.readTexts();
        mustMatch = wire.readTexts();
        mustNotMatch = wire.readTexts();
        includeTags = wire.readTexts();
        excludeTags = wire.readTexts();
        includeEngines = wire.readTexts();
        excludeEngines = new ArrayList<>(wire.readTexts());
        testngSuites = wire.readTexts();
        for (int left = wire.readInt(); left > 0; left--) {
            configuration.put(wire.readText(), wire.readText());
        }
    }

    boolean allows(String framework) {
        return frameworks.isEmpty() || frameworks.contains(framework);
    }

    boolean hasTags() {
        return !includeTags.isEmpty() || !excludeTags.isEmpty();
    }

    boolean runsEngine(String id) {
        return (includeEngines.isEmpty() || includeEngines.contains(id)) && !excludeEngines.contains(id);
    }

    boolean filtersMethods() {
        return !mustMatch.isEmpty() || !mustNotMatch.isEmpty();
    }

    boolean runsMethod(String className, String method) {
        String name = className + '#' + method;
        return countMatches(mustMatch, name) == mustMatch.size() && countMatches(mustNotMatch, name) == 0;
    }

    private int countMatches(List<String> expressions, String name) {
        int matches = 0;
        for (String expression : expressions) {
            matches += compiled.computeIfAbsent(expression, Pattern::compile).matcher(name).matches() ? 1 : 0;
        }
        return matches;
    }
}
