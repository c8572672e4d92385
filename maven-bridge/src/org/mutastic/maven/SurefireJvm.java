package org.mutastic.maven;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.maven.project.MavenProject;
import org.mutastic.bridge.Suite;

/** How a Surefire execution starts its JVM: the JDK, the arguments, the environment and the directory. */
final class SurefireJvm {
    /** Surefire sets properties once the JVM is up. These would change more than a property if given at its start. */
    private static final Pattern READ_AT_START = Pattern.compile("(file|sun\\.jnu|native|std\\w+)\\.encoding"
            + "|(line|file|path)\\.separator|user\\.(dir|language|country|region|script|variant).*"
            + "|java\\.(home|class\\.path|security\\.manager|system\\.class\\.loader)|os\\..*"
            + "|com\\.sun\\.management\\..*");
    private static final Pattern NOT_FOR_TESTS = Pattern.compile(
            "jacoco\\.skip|mutastic\\..*|maven\\.ext\\.class\\.path|(maven\\.build|develocity)\\.cache\\..*");

    private final Foreign mojo;
    private final MavenProject project;
    private final boolean forks;
    private final File home;

    SurefireJvm(Foreign mojo, MavenProject project) {
        this.mojo = mojo;
        this.project = project;
        forks = !mojo.field("forkCount").text().trim().equals("0") && !forkMode().matches("never|none");
        Foreign jvm = mojo.call("getEffectiveJvm");
        String java = (jvm.value() instanceof String ? jvm : jvm.call("getJvmExecutable")).text();
        File bin = new File(java).getAbsoluteFile().getParentFile();
        home = forks ? bin.getParentFile() : new File(System.getProperty("java.home"));
    }

    File home() {
        return home;
    }

    /** A JDK before 9 has no module image. */
    boolean canRunModules() {
        return forks && new File(home, "lib/modules").exists();
    }

    void describe(Suite suite) {
        Foreign configuredDirectory = mojo.field("workingDirectory");
        File directory = configuredDirectory.value() == null
                ? project.getBasedir() : new File(numbered(configuredDirectory.text())).getAbsoluteFile();
        List<String> arguments = new ArrayList<>();
        if (mojo.call("effectiveIsEnableAssertions").isTrue()) {
            arguments.add("-ea");
        }
        arguments.addAll(forks ? ArgLine.parse(numbered(mojo.field("argLine").text()), project.getProperties())
                : mavensOwnArguments());
        new TreeMap<Object, Object>((Properties) mojo.call("setupProperties").value()).forEach((key, value) -> {
            String name = key.toString();
            if (!NOT_FOR_TESTS.matcher(name).matches()) {
                String prefix = READ_AT_START.matcher(name).matches() ? "-Dmutastic.late." : "-D";
                arguments.add(prefix + name + "=" + value);
            }
        });
        arguments.replaceAll(SurefireJvm::numbered);
        suite.set("javaHome", home).set("workingDir", directory).addJvmArgs(arguments, directory);
        if (forks) {
            suite.putAll("env", environment());
            if (Boolean.FALSE.equals(mojo.field("reuseForks").value()) || forkMode().matches("always|pertest")) {
                suite.set("forkEvery", 1);
            }
        }
    }

    private String forkMode() {
        return mojo.field("forkMode").text();
    }

    /** Without a fork, tests run with MAVEN_OPTS and .mvn/jvm.config, and argLine counts for nothing. */
    private static List<String> mavensOwnArguments() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(argument -> !argument.matches("-D(classworlds|library\\.j).*|-agentlib:jdwp.*"))
                .collect(Collectors.toList());
    }

    private Map<String, String> environment() {
        Map<String, String> variables = new TreeMap<>();
        mojo.field("excludedEnvironmentVariables").texts().forEach(name -> variables.put(name, null));
        Map<?, ?> configured = (Map<?, ?>) mojo.field("environmentVariables").value();
        if (configured != null) {
            configured.forEach((name, value) -> variables.put(name.toString(), numbered(new Foreign(value).text())));
        }
        return variables;
    }

    private static String numbered(String text) {
        return text.replace("${surefire.forkNumber}", Suite.WORKER_NUMBER)
                .replace("${surefire.threadNumber}", Suite.WORKER_NUMBER);
    }
}
