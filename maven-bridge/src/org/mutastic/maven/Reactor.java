package org.mutastic.maven;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;

/** Gathers the parts of a reactor's modules, which may be built at once and may each load the plugin apart. */
final class Reactor {
    private Reactor() {}

    /** Returns every part that is not "", in the reactor's order, to the last module, and null to the others. */
    static List<String> checkIn(MavenSession session, MojoExecution execution, MavenProject project, String part) {
        SessionData data = session.getRepositorySession().getData();
        String key = "org.mutastic.parts." + execution.getExecutionId();
        data.set(key, null, new TreeMap<String, String>());
        @SuppressWarnings("unchecked")
        Map<String, String> parts = (Map<String, String>) data.get(key);
        List<String> expected = session.getProjects().stream().filter(each -> takesPart(each, execution))
                .map(MavenProject::getId).collect(Collectors.toList());
        synchronized (parts) {
            parts.put(project.getId(), part);
            if (!parts.keySet().containsAll(expected)) {
                return null;
            }
            return expected.stream().map(parts::remove).filter(each -> !each.isEmpty()).collect(Collectors.toList());
        }
    }

    private static boolean takesPart(MavenProject project, MojoExecution execution) {
        if (execution.getSource() == MojoExecution.Source.CLI) {
            return true;
        }
        Plugin plugin = project.getPlugin(execution.getPlugin().getKey());
        PluginExecution bound = plugin == null ? null : plugin.getExecutionsAsMap().get(execution.getExecutionId());
        // Waiting for a module whose execution is switched off would let the build pass unjudged.
        return bound != null && bound.getGoals().contains(execution.getGoal())
                && (bound.getPhase() == null ? "verify" : bound.getPhase()).equals(execution.getLifecyclePhase());
    }
}
