package org.mutastic.gradle;

import java.lang.reflect.Method;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.mutastic.bridge.Options;

/** The `mutastic { }` block. Each property is the option of `mutastic run` of that name. */
public abstract class MutasticExtension {
    /** Leaves the project out. */
    public abstract Property<Boolean> getSkip();

    public abstract Property<Number> getThreshold();

    public abstract ListProperty<String> getOperators();

    public abstract Property<Integer> getWorkers();

    public abstract ListProperty<String> getInclude();

    public abstract ListProperty<String> getExclude();

    public abstract ListProperty<String> getIncludeTests();

    public abstract ListProperty<String> getExcludeTests();

    /** Names of Test tasks. Default: test. */
    public abstract ListProperty<String> getSuites();

    public abstract ListProperty<String> getJvmArgs();

    public abstract Property<String> getSince();

    public abstract ListProperty<String> getAt();

    public abstract ListProperty<String> getOnly();

    public abstract Property<String> getShard();

    public abstract Property<Boolean> getFailOnNew();

    public abstract Property<Boolean> getOwnTestsOnly();

    public abstract Property<Boolean> getIsolate();

    public abstract Property<Boolean> getNoCache();

    public abstract DirectoryProperty getOut();

    public abstract ListProperty<String> getReport();

    public abstract RegularFileProperty getPrevious();

    public abstract Property<String> getVocabulary();

    /** Any other option, by its name. */
    public abstract MapProperty<String, Object> getOptions();

    final void addTo(Options options) {
        for (Method getter : MutasticExtension.class.getDeclaredMethods()) {
            if (Provider.class.isAssignableFrom(getter.getReturnType()) && !getter.getName().equals("getOptions")) {
                try {
                    options.set(getter.getName().substring(3), ((Provider<?>) getter.invoke(this)).getOrNull());
                } catch (ReflectiveOperationException impossible) {
                    throw new IllegalStateException(impossible);
                }
            }
        }
        options.setAll(getOptions().get());
    }
}
