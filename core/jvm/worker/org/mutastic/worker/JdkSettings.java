package org.mutastic.worker;

import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** The JDK's properties, locale and time zone at one moment. Tests change them, and not all put them back. */
final class JdkSettings {
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();
    private final Locale format = Locale.getDefault(Locale.Category.FORMAT);
    private final Locale display = Locale.getDefault(Locale.Category.DISPLAY);
    private final TimeZone zone;

    /** A null zone is the one that the JVM started with, which is slow to look up. */
    JdkSettings(TimeZone zone) {
        this.zone = zone;
    }

    void restore() {
        System.getProperties().keySet().retainAll(properties.keySet());
        System.getProperties().putAll(properties);
        Locale.setDefault(locale);
        Locale.setDefault(Locale.Category.FORMAT, format);
        Locale.setDefault(Locale.Category.DISPLAY, display);
        TimeZone.setDefault(zone);
    }
}
