package org.mutastic.maven;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.mutastic.bridge.Suite;

/** The classes and methods that a Surefire execution selects, and their order. Its own scanner finds them. */
final class SurefireTests {
    private final Foreign mojo;
    private final List<String> classes = new ArrayList<>();

    SurefireTests(Foreign mojo) {
        this.mojo = mojo;
        Foreign scan = mojo.call(mojo.has("scanForTestClasses") ? "scanForTestClasses" : "scanDirectories");
        int count = (Integer) scan.call("size").value();
        for (int i = 0; i < count; i++) {
            classes.add(scan.call("getClassName", i).text());
        }
        // The orders that go by the hour or by earlier runs promise none, so the scanner's is as good.
        String order = mojo.field("runOrder").text().trim();
        Object seed = mojo.field("runOrderRandomSeed").value();
        if (order.equalsIgnoreCase("alphabetical")) {
            Collections.sort(classes);
        } else if (order.equalsIgnoreCase("reversealphabetical")) {
            classes.sort(Collections.reverseOrder());
        } else if (order.equalsIgnoreCase("random") && seed != null) {
            Collections.shuffle(classes, new Random((Long) seed));
        }
    }

    List<String> classes() {
        return classes;
    }

    void describe(Suite suite) {
        suite.add("tests", classes);
        Foreign filter = mojo.call("getSpecificTests");
        if (filter.has("hasMethodPatterns")) {
            if (filter.call("hasMethodPatterns").isTrue()) {
                suite.add("includeMethods", methodPatterns(filter.call("getIncludedPatterns")));
                suite.add("excludeMethods", methodPatterns(filter.call("getExcludedPatterns")));
            }
        } else if (mojo.has("getTestMethod") && mojo.call("getTestMethod").value() != null) {
            suite.add("includeMethods", ".*#(?:" + methodRegex(mojo.call("getTestMethod").text()) + ")");
        }
    }

    private List<String> methodPatterns(Foreign patterns) {
        List<String> regexes = new ArrayList<>();
        for (Foreign pattern : patterns.items()) {
            String matching = classes.stream()
                    .filter(name -> pattern.call("matchAsInclusive", name.replace('.', '/') + ".class", null).isTrue())
                    .map(Pattern::quote)
                    .collect(Collectors.joining("|"));
            String method = pattern.call("getTestMethodPattern").text();
            if (!matching.isEmpty()) {
                regexes.add("(?:" + matching + ")(?:\\$[^#]*)?#(?:" + methodRegex(method) + ")");
            }
        }
        return regexes;
    }

    private static String methodRegex(String pattern) {
        if (pattern.startsWith("%regex[")) {
            return pattern.substring("%regex[".length(), pattern.length() - 1);
        }
        return pattern.isEmpty() ? ".*"
                : Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q").replace("+", "\\E|\\Q");
    }
}
