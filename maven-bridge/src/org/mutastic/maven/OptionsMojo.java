package org.mutastic.maven;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.plugin.AbstractMojo;
import org.mutastic.bridge.Options;

/** The elements of the plugin's configuration. Maven fills those that plugin.xml lists; `options` takes any other. */
public abstract class OptionsMojo extends AbstractMojo {
    private String skip;
    private String threshold;
    private String workers;
    private String since;
    private String shard;
    private String failOnNew;
    private String ownTestsOnly;
    private String isolate;
    private String noCache;
    private String out;
    private String previous;
    private String vocabulary;
    private List<String> operators;
    private List<String> include;
    private List<String> exclude;
    private List<String> includeTests;
    private List<String> excludeTests;
    private List<String> suites;
    private List<String> jvmArgs;
    private List<String> at;
    private List<String> only;
    private List<String> report;
    private Map<String, String> options;

    /** An element beats a property of the POM. */
    final Options configured(Properties pomProperties) {
        // In a POM an empty property is one that is not set, where on the command line it is a switch.
        Map<Object, Object> properties = new HashMap<>(pomProperties);
        properties.values().removeIf(""::equals);
        Options configured = new Options().setFromProperties(properties);
        for (Field field : OptionsMojo.class.getDeclaredFields()) {
            String name = field.getName();
            if (!name.equals("options")) {
                configured.set(name, new Foreign(this).field(name).value());
            }
        }
        return options == null ? configured : configured.setAll(options);
    }
}
