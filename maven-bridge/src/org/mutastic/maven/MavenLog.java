package org.mutastic.maven;

import org.mutastic.bridge.BuildLog;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

final class MavenLog implements BuildLog {
    private final Logger logger = LoggerFactory.getLogger("org.mutastic");

    @Override
    public void info(String text) {
        logger.info(text);
    }

    @Override
    public void warning(String text) {
        logger.warn(text);
    }
}
