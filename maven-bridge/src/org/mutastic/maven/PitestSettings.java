package org.mutastic.maven;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.PluginManagement;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.mutastic.bridge.BuildLog;
import org.mutastic.bridge.Part;

/** The targets and exclusions of a pitest-maven configuration, so that a project keeps them when it moves over. */
final class PitestSettings {
    private static final String PLUGIN = "org.pitest:pitest-maven";

    private final List<Object> configurations = new ArrayList<>();
    private final BuildLog log;

    PitestSettings(MavenProject project, BuildLog log) {
        this.log = log;
        Plugin plugin = project.getPlugin(PLUGIN);
        PluginManagement managed = project.getPluginManagement();
        if (plugin == null && managed != null) {
            plugin = managed.getPluginsAsMap().get(PLUGIN);
        }
        if (plugin != null) {
            configurations.add(plugin.getConfiguration());
            plugin.getExecutions().stream().map(PluginExecution::getConfiguration).forEach(configurations::add);
        }
    }

    void describe(Part part, boolean hasOwnTargets) {
        if (!hasOwnTargets) {
            part.addGlobs("include", globs("targetClasses", ""));
        }
        part.addGlobs("exclude", globs("excludedClasses", ""));
        part.addGlobs("exclude", globs("excludedMethods", "**#"));
    }

    void select(List<String> tests) {
        List<String> targets = values("targetTests");
        List<String> excluded = values("excludedTestClasses");
        tests.removeIf(test -> !targets.isEmpty() && !matches(targets, test) || matches(excluded, test));
    }

    private static boolean matches(List<String> globs, String name) {
        return globs.stream().anyMatch(glob -> name.matches(glob.startsWith("~") ? glob.substring(1)
                : Pattern.quote(glob).replace("**.", "*").replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q")));
    }

    /** PIT's `*` crosses dots, as our `**` does. */
    private List<String> globs(String setting, String prefix) {
        List<String> values = values(setting);
        if (values.stream().anyMatch(value -> value.startsWith("~"))) {
            log.warning("pitest-maven's " + setting + " holds a regular expression, so mutastic leaves it aside. "
                    + "Say the same with globs in mutastic's include or exclude.");
            values.clear();
        }
        return values.stream().map(glob -> prefix + glob.replace("**.", "*").replaceAll("\\*+", "**"))
                .collect(Collectors.toList());
    }

    /** From the first configuration that has the setting, as elements or as text with commas. */
    private List<String> values(String setting) {
        List<String> values = new ArrayList<>();
        for (Object configuration : configurations) {
            Xpp3Dom list = configuration == null ? null : ((Xpp3Dom) configuration).getChild(setting);
            if (list != null && values.isEmpty()) {
                for (Xpp3Dom item : list.getChildCount() == 0 ? new Xpp3Dom[] {list} : list.getChildren()) {
                    Arrays.stream(new Foreign(item.getValue()).text().split(",")).map(String::trim)
                            .filter(value -> !value.isEmpty() && !value.contains("${")).forEach(values::add);
                }
            }
        }
        return values;
    }
}
