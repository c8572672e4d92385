package org.mutastic.gradle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.gradle.api.Project;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.testing.Test;
import org.mutastic.bridge.Options;

/** The code and the Test tasks of one project that the options choose. */
final class Selection {
    final Options configured;
    final Options overrides;
    private final Project project;

    Selection(Project project, Options configured, Options overrides) {
        this.project = project;
        this.configured = configured;
        this.overrides = overrides;
    }

    boolean isSkipped() {
        return Options.isSkipped(configured, overrides);
    }

    List<SourceSet> sourceSets() {
        SourceSetContainer all = project.getExtensions().findByType(SourceSetContainer.class);
        return all == null || isSkipped() ? Collections.emptyList() : new ArrayList<>(all);
    }

    /** Null in a project without JVM code. */
    SourceSet main() {
        return sourceSets().stream().filter(SourceSet::isMain).findFirst().orElse(null);
    }

    List<Test> tests() {
        List<String> wanted = isSkipped() ? Collections.emptyList() : Options.suites(configured, overrides);
        return wanted.stream().distinct().filter(project.getTasks().withType(Test.class).getNames()::contains)
                .map(name -> project.getTasks().named(name, Test.class).get()).collect(Collectors.toList());
    }

    /** What Gradle would run before those tests. */
    List<Object> prerequisites() {
        List<Object> prerequisites = new ArrayList<>();
        if (main() != null) {
            prerequisites.add(main().getOutput());
        }
        tests().forEach(test -> prerequisites.add(test.getTaskDependencies()));
        return prerequisites;
    }
}
