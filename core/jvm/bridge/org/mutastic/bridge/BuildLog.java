package org.mutastic.bridge;

import java.util.function.Consumer;

/** The build tool's own log. An error is not logged but thrown, since the tool prints what fails a build. */
public final class BuildLog {
    public static final BuildLog SILENT = new BuildLog(text -> {}, text -> {}, text -> {});

    private final Consumer<String> info;
    private final Consumer<String> warning;
    private final Consumer<String> bare;

    public BuildLog(Consumer<String> info, Consumer<String> warning, Consumer<String> bare) {
        this.info = info;
        this.warning = warning;
        this.bare = bare;
    }

    public void info(String text) {
        info.accept(text);
    }

    public void warning(String text) {
        warning.accept(text);
    }

    /** A line for a program to read: it has no level in front, and shows in a quiet build too. */
    void bare(String line) {
        bare.accept(line);
    }
}
