package org.mutastic.bridge;

/** The build tool's own log. An error is not logged but thrown, since the tool prints what fails a build. */
public interface BuildLog {
    void info(String text);

    void warning(String text);
}
