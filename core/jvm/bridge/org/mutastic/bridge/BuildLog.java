package org.mutastic.bridge;

import java.util.function.Consumer;

/** The build tool's own log. An error is not logged but thrown, since the tool prints what fails a build. */
public final class BuildLog {
    public static final BuildLog SILENT = new BuildLog(text -> {}, text -> {});

    private final Consumer<String> info;
    private final Consumer<String> warning;

    public BuildLog(Consumer<String> info, Consumer<String> warning) {
        this.info = info;
        this.warning = warning;
    }

    public void info(String text) {
        info.accept(text);
    }

    public void warning(String text) {
        warning.accept(text);
    }
}
