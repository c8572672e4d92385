package org.mutastic.worker;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.experimental.categories.Category;
import org.junit.runner.Description;
import org.junit.runner.manipulation.Filter;

/** The build's choice of JUnit 4 tests, by name and by category, narrowed to any cases that the core has chosen. */
final class Junit4Filter extends Filter {
    private final Settings settings;
    private final Set<String> chosenCases;

    Junit4Filter(Settings settings, Set<String> chosenCases) {
        this.settings = settings;
        this.chosenCases = chosenCases;
    }

    static String nameOf(Description test) {
        String method = test.getMethodName();
        return method == null ? test.getClassName() : test.getClassName() + '#' + method;
    }

    boolean isNarrow() {
        return !chosenCases.isEmpty();
    }

    boolean dropsAnyOf(Description test) {
        for (Description child : test.getChildren()) {
            if (dropsAnyOf(child)) {
                return true;
            }
        }
        return test.isTest() && !shouldRun(test);
    }

    @Override
    public boolean shouldRun(Description test) {
        for (Description child : test.getChildren()) {
            if (shouldRun(child)) {
                return true;
            }
        }
        return test.isTest() && (chosenCases.isEmpty() || chosenCases.contains(nameOf(test)))
                && isNamed(test) && (!settings.hasTags() || isInCategories(test));
    }

    @Override
    public String describe() {
        return "the build's filters";
    }

    private boolean isNamed(Description test) {
        String method = test.getMethodName();
        return !settings.filtersMethods() || method == null
                || settings.runsMethod(test.getClassName(), method.replaceFirst("(?s)\\[.*", ""));
    }

    private boolean isInCategories(Description test) {
        List<Class<?>> categories = new ArrayList<>();
        Class<?> type = test.getTestClass();
        for (Category category : Arrays.asList(
                test.getAnnotation(Category.class), type == null ? null : type.getAnnotation(Category.class))) {
            if (category != null) {
                categories.addAll(Arrays.asList(category.value()));
            }
        }
        return (settings.includeTags.isEmpty() || anyIsOneOf(categories, settings.includeTags))
                && !anyIsOneOf(categories, settings.excludeTags);
    }

    /** A category is also each of its supertypes. */
    private static boolean anyIsOneOf(List<Class<?>> categories, List<String> names) {
        for (Class<?> category : categories) {
            if (category != null && (names.contains(category.getName())
                    || anyIsOneOf(Arrays.asList(category.getInterfaces()), names)
                    || anyIsOneOf(Arrays.asList(category.getSuperclass()), names))) {
                return true;
            }
        }
        return false;
    }
}
