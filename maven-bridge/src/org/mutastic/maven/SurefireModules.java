package org.mutastic.maven;

import java.io.File;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.mutastic.bridge.BridgeException;
import org.mutastic.bridge.Suite;

/** Shares the class path out between class path and module path, as Surefire does when it finds a module-info. */
final class SurefireModules {
    private static final String DESCRIPTOR = "module-info.class";

    private SurefireModules() {}

    /** `classPath` starts with the test classes and then the main ones, which may be a jar. */
    static void describe(Suite suite, Foreign mojo, SurefireJvm jvm, List<String> classPath, List<String> tests,
            boolean usesPlatform) {
        boolean hasSwitch = mojo.has("useModulePath");
        boolean allowed = jvm.canRunModules()
                && (hasSwitch ? mojo.call("useModulePath").isTrue() : mojo.has("getLocationManager"));
        File testClasses = new File(classPath.get(0));
        File mainClasses = new File(classPath.get(1)).isFile()
                ? (File) mojo.field("defaultClassesDirectory").value() : new File(classPath.get(1));
        if (allowed && mojo.has("findModuleDescriptor", jvm.home()) && new File(testClasses, DESCRIPTOR).exists()) {
            suite.add("modulePath", classPath).add("jvmArgs", "--add-modules=ALL-MODULE-PATH");
            if (usesPlatform) {
                // For a launcher on the class path.
                String opens = "--add-opens=org.junit.platform.commons/org.junit.platform.commons.%s=ALL-UNNAMED";
                suite.add("jvmArgs", Arrays.asList(String.format(opens, "util"), String.format(opens, "logging")));
            }
        } else if (allowed && mainClasses != null && new File(mainClasses, DESCRIPTOR).exists()) {
            patchTestsIn(suite, resolve(mojo, jvm, classPath, mainClasses), testClasses, tests);
        } else {
            suite.add("classPath", classPath);
        }
    }

    private static Foreign resolve(Foreign mojo, SurefireJvm jvm, List<String> classPath, File mainClasses) {
        Foreign manager = mojo.call("getLocationManager");
        Foreign requests;
        try {
            requests = new Foreign(manager.value().getClass().getClassLoader()
                    .loadClass("org.codehaus.plexus.languages.java.jpms.ResolvePathsRequest"));
        } catch (ClassNotFoundException failure) {
            throw new BridgeException("mutastic cannot tell how this version of Surefire finds modules. "
                    + "Upgrade mutastic, or set useModulePath to false.");
        }
        Foreign request = requests.call(requests.has("ofStrings", classPath) ? "ofStrings" : "withStrings", classPath);
        request.call("setMainModuleDescriptor", new File(mainClasses, DESCRIPTOR).getPath());
        request.callIfPresent("setJdkHome", jvm.home().getPath());
        request.callIfPresent("setIncludeAllProviders", mojo.has("useModulePath"));
        request.callIfPresent("setIncludeStatic", true);
        return manager.call("resolvePaths", request.value());
    }

    private static void patchTestsIn(Suite suite, Foreign paths, File testClasses, List<String> tests) {
        String module = paths.call("getMainModuleDescriptor").call("name").text();
        suite.add("modulePath", ((Map<?, ?>) paths.call("getModulepathElements").value()).keySet());
        suite.add("classPath", paths.call("getClasspathElements").texts());
        suite.patchModule(module, Collections.singleton(testClasses));
        tests.stream().filter(test -> test.contains(".")).map(test -> test.substring(0, test.lastIndexOf('.')))
                .distinct().sorted()
                .forEach(name -> suite.add("jvmArgs", "--add-opens=" + module + "/" + name + "=ALL-UNNAMED"));
        suite.add("jvmArgs", Arrays.asList("--add-reads=" + module + "=ALL-UNNAMED", "--add-modules=ALL-MODULE-PATH"));
    }
}
