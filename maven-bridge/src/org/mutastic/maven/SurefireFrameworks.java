package org.mutastic.maven;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.mutastic.bridge.BridgeException;
import org.mutastic.bridge.Suite;

/** The test frameworks that a Surefire execution uses, their settings, and the engines that it adds for them. */
final class SurefireFrameworks {
    private final Foreign mojo;
    private final List<String> classPath;
    private final List<Foreign> providers;
    private final Properties properties;

    SurefireFrameworks(Foreign mojo, Foreign testClassPath, List<String> classPath) {
        this.mojo = mojo;
        this.classPath = classPath;
        Object configured = mojo.field("properties").value();
        properties = configured == null ? new Properties() : (Properties) configured;
        mojo.setField("properties", properties);
        providers = (mojo.has("createProviders") ? mojo.call("createProviders")
                : mojo.call("createProviders", testClassPath.value())).items();
    }

    /** From 3.6 on, Surefire runs everything on the Platform. The core runs plain JUnit 4 and TestNG without it. */
    boolean usesPlatform() {
        return uses("JUnitPlatformProvider") && (has("junit-platform-commons")
                || ((Map<?, ?>) mojo.field("pluginArtifactMap").value()).keySet().stream()
                        .anyMatch(key -> key.toString().endsWith(":junit-platform-engine")));
    }

    /** What Surefire puts behind the project's class path, without Surefire itself. */
    List<String> addedLibraries() {
        List<String> added = new ArrayList<>();
        if (!usesPlatform()) {
            return added;
        }
        for (Foreign provider : providers) {
            for (Foreign library : provider.call("getProviderClasspath").items()) {
                Object item = library.value();
                String jar = item instanceof Artifact ? ((Artifact) item).getFile().getPath() : library.text();
                // Old providers bring a launcher of their own age. The core has one that fits the engine.
                boolean misfit = artifactId(jar).equals("junit-platform-launcher") && !(item instanceof Artifact);
                if (!jar.contains("/org/apache/maven/") && !has(artifactId(jar)) && !misfit) {
                    added.add(jar);
                }
            }
        }
        return added;
    }

    /** TestNG's XML files choose the tests, unless the command line names some. */
    static List<String> testngSuites(Foreign mojo) {
        return mojo.call("getTest").text().isEmpty() ? mojo.field("suiteXmlFiles").texts() : new ArrayList<>();
    }

    void describe(Suite suite) {
        suite.add("includeTags", split(mojo.field("groups").text()));
        suite.add("excludeTags", split(mojo.field("excludedGroups").text()));
        if (usesPlatform()) {
            suite.add("frameworks", "platform").putAll("configuration", platformConfiguration());
            suite.add("includeEngines", split(String.join(",", mojo.field("includeJUnit5Engines").texts())));
            suite.add("excludeEngines", split(String.join(",", mojo.field("excludeJUnit5Engines").texts())));
            // Where the provider was a plugin dependency, it took its tags from here.
            suite.add("includeTags", split(properties.getProperty("includeTags", "")));
            suite.add("excludeTags", split(properties.getProperty("excludeTags", "")));
            return;
        }
        boolean testng = uses("TestNGProvider") || uses("JUnitPlatformProvider") && has("testng");
        if (testng) {
            Map<String, String> settings = new TreeMap<>();
            if (properties.containsKey("listener")) {
                settings.put("listener", String.join(",", split(properties.getProperty("listener"))));
            }
            suite.add("frameworks", "testng").putAll("configuration", settings).add("testngSuites", testngSuites(mojo));
        }
        boolean testngRunsJunit = testngSuites(mojo).isEmpty() && !"false".equals(properties.getProperty("junit"));
        if ((has("junit") || has("junit-dep")) && (!testng || testngRunsJunit || providers.size() > 1)) {
            suite.add("frameworks", "junit4");
        }
    }

    private Map<String, String> platformConfiguration() {
        Properties parameters = new Properties();
        try {
            parameters.load(new StringReader(properties.getProperty("configurationParameters", "")));
        } catch (IOException | IllegalArgumentException failure) {
            throw new BridgeException("Surefire's configurationParameters are not properties: " + failure.getMessage());
        }
        return parameters.stringPropertyNames().stream()
                .collect(Collectors.toMap(name -> name, parameters::getProperty, (a, b) -> b, TreeMap::new));
    }

    private boolean uses(String provider) {
        return providers.stream().anyMatch(each -> each.call("getProviderName").text().endsWith("." + provider));
    }

    private boolean has(String artifactId) {
        return classPath.stream().anyMatch(entry -> artifactId(entry).equals(artifactId));
    }

    private static String artifactId(String jar) {
        return new File(jar).getName().replaceFirst("(-\\d.*)?\\.jar$", "");
    }

    private static List<String> split(String commaSeparated) {
        return Arrays.stream(commaSeparated.split(",")).map(String::trim).filter(item -> !item.isEmpty())
                .collect(Collectors.toList());
    }
}
