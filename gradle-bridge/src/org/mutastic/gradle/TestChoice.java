package org.mutastic.gradle;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.gradle.api.file.FileTree;
import org.gradle.api.file.FileVisitDetails;
import org.gradle.api.file.ReproducibleFileVisitor;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.TestFrameworkOptions;
import org.gradle.api.tasks.testing.junit.JUnitOptions;
import org.gradle.api.tasks.testing.junitplatform.JUnitPlatformOptions;
import org.gradle.api.tasks.testing.testng.TestNGOptions;
import org.mutastic.bridge.Suite;

/** Which tests a Test task runs, in which order and with which framework. */
final class TestChoice {
    private final FileTree candidates;
    private final Map<String, List<String>> lists = new TreeMap<>();
    private String listeners = "";
    private String builtSuiteXml;

    TestChoice(Test test) {
        candidates = test.getCandidateClassFiles();
        put("includeMethods", regexes(test.getFilter().getIncludePatterns()));
        put("excludeMethods", regexes(test.getFilter().getExcludePatterns()));
        TestFrameworkOptions options = test.getOptions();
        if (options instanceof JUnitPlatformOptions) {
            JUnitPlatformOptions platform = (JUnitPlatformOptions) options;
            use("platform", platform.getIncludeTags(), platform.getExcludeTags());
            put("includeEngines", platform.getIncludeEngines());
            put("excludeEngines", platform.getExcludeEngines());
        } else if (options instanceof JUnitOptions) {
            JUnitOptions junit = (JUnitOptions) options;
            use("junit4", junit.getIncludeCategories(), junit.getExcludeCategories());
        } else if (options instanceof TestNGOptions) {
            TestNGOptions testng = (TestNGOptions) options;
            use("testng", testng.getIncludeGroups(), testng.getExcludeGroups());
            put("testngSuites", testng.getSuiteXmlFiles());
            listeners = String.join(",", testng.getListeners());
            builtSuiteXml = testng.getSuiteXmlWriter() == null ? null : testng.getSuiteXmlWriter().toString();
        }
    }

    private void use(String framework, Collection<String> includeTags, Collection<String> excludeTags) {
        put("frameworks", Collections.singleton(framework));
        put("includeTags", includeTags);
        put("excludeTags", excludeTags);
    }

    private void put(String key, Collection<?> items) {
        lists.put(key, items.stream().map(String::valueOf).collect(Collectors.toList()));
    }

    /** A filter names a class or "Class.method", by the simple name if it starts with a capital. */
    private static List<String> regexes(Collection<String> patterns) {
        return patterns.stream().sorted().map(pattern -> (Character.isUpperCase(pattern.charAt(0))
                ? "(?:[^#]*\\.)?(?=[^.]*#)" : "")
                + Pattern.quote(pattern).replace(".", "\\E[.#]\\Q").replace("*", "\\E.*\\Q") + "(?:[$#].*)?")
                .collect(Collectors.toList());
    }

    void describe(Suite suite, Path suiteXml) throws IOException {
        lists.forEach(suite::add);
        suite.add("tests", classes());
        if (!listeners.isEmpty()) {
            suite.putAll("configuration", Collections.singletonMap("listener", listeners));
        }
        if (builtSuiteXml != null) {
            suite.add("testngSuites", Files.write(suiteXml, builtSuiteXml.getBytes(StandardCharsets.UTF_8)).toFile());
        }
    }

    private List<String> classes() {
        List<String> names = new ArrayList<>();
        candidates.visit(new ReproducibleFileVisitor() {
            @Override
            public boolean isReproducibleFileOrder() {
                return true;
            }

            @Override
            public void visitDir(FileVisitDetails directory) {}

            @Override
            public void visitFile(FileVisitDetails file) {
                String path = file.getPath();
                if (path.endsWith(".class") && !path.matches(".*(\\$\\d+|(module|package)-info)\\.class")) {
                    names.add(path.substring(0, path.lastIndexOf('.')).replace('/', '.'));
                }
            }
        });
        return names;
    }
}
