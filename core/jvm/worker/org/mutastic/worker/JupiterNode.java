package org.mutastic.worker;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.TestInstance;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;

/**
 * A node of a tree that Jupiter discovered, taken out of that tree so that any choice of units can be put together
 * and run again. Running a descriptor changes its fields, so they are put back first.
 */
final class JupiterNode {
    /** Descriptors whose whole state is in their own fields. */
    private static final List<String> REPLAYABLE = Arrays.asList("ClassTestDescriptor", "NestedClassTestDescriptor",
            "TestMethodTestDescriptor", "TestTemplateTestDescriptor", "TestFactoryTestDescriptor");

    private static final Map<Class<?>, List<Field>> CHANGING_FIELDS = new HashMap<>();

    private final TestDescriptor descriptor;
    private final String id;
    private final JupiterNode parent;
    private final List<Object> values = new ArrayList<>();
    /** Of a class that is one unit: the nodes that stay under it. */
    private final List<JupiterNode> kept = new ArrayList<>();

    private JupiterNode(TestDescriptor descriptor, JupiterNode parent) {
        this.descriptor = descriptor;
        this.parent = parent;
        id = descriptor.getUniqueId().toString();
        try {
            for (Field field : changingFields(descriptor.getClass())) {
                values.add(field.get(descriptor));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    static boolean canReplay(TestDescriptor descriptor) {
        for (TestDescriptor child : descriptor.getChildren()) {
            if (!canReplay(child)) {
                return false;
            }
        }
        return REPLAYABLE.contains(descriptor.getClass().getSimpleName())
                && changingFields(descriptor.getClass()) != null;
    }

    /** Adds the units of a top-level class. */
    static void takeApart(TestDescriptor top, Framework owner, ConfigurationParameters parameters, List<Unit> units) {
        String className = PlatformTests.nameOf(top.getSource().get());
        new JupiterNode(top, null).split(parameters, units, node -> new Unit(
                owner, node.id, PlatformTests.nameOf(node.descriptor.getSource().get()), className, node));
    }

    /** Puts this unit and the classes around it under the root, noting each new node and the units under each. */
    void attach(TestDescriptor root, Unit unit, List<JupiterNode> attached, Map<String, List<Unit>> scopes) {
        if (parent != null) {
            parent.attach(root, unit, attached, scopes);
        }
        if (!scopes.containsKey(id)) {
            scopes.put(id, new ArrayList<>());
            restore();
            kept.forEach(JupiterNode::restore);
            (parent == null ? root : parent.descriptor).addChild(descriptor);
            attached.add(this);
        }
        scopes.get(id).add(unit);
    }

    void detach() {
        descriptor.getParent().ifPresent(holder -> holder.removeChild(descriptor));
    }

    private void split(ConfigurationParameters parameters, List<Unit> units, Function<JupiterNode, Unit> asUnit) {
        if (descriptor.getChildren().isEmpty() || runsAsOne(parameters)) {
            for (TestDescriptor below : descriptor.getDescendants()) {
                kept.add(new JupiterNode(below, null));
            }
            units.add(asUnit.apply(this));
            return;
        }
        for (TestDescriptor child : new ArrayList<>(descriptor.getChildren())) {
            new JupiterNode(child, this).split(parameters, units, asUnit);
            descriptor.removeChild(child);
        }
    }

    /** Tests that are ordered, or that share an instance, may build on each other. */
    private boolean runsAsOne(ConfigurationParameters parameters) {
        Class<?> type = ((ClassSource) descriptor.getSource().get()).getJavaClass();
        String lifecycle = AnnotationSupport.findAnnotation(type, TestInstance.class)
                .map(annotation -> annotation.value().name())
                .orElseGet(() -> parameters.get("junit.jupiter.testinstance.lifecycle.default").orElse(""));
        return lifecycle.trim().equalsIgnoreCase("per_class") || isOrdered(type)
                || parameters.get("junit.jupiter.testmethod.order.default").orElse("").endsWith("$OrderAnnotation");
    }

    private static boolean isOrdered(Class<?> type) {
        try {
            Class<? extends Annotation> order =
                    Class.forName("org.junit.jupiter.api.TestMethodOrder").asSubclass(Annotation.class);
            return AnnotationSupport.isAnnotated(type, order);
        } catch (ClassNotFoundException beforeJupiter54) {
            return false;
        }
    }

    private void restore() {
        List<Field> fields = changingFields(descriptor.getClass());
        try {
            for (int i = 0; i < fields.size(); i++) {
                fields.get(i).set(descriptor, values.get(i));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Null if Jupiter is a named module that keeps them closed. */
    private static List<Field> changingFields(Class<?> descriptorClass) {
        return CHANGING_FIELDS.computeIfAbsent(descriptorClass, key -> {
            List<Field> fields = new ArrayList<>();
            for (Class<?> type = key; type.getName().startsWith("org.junit.jupiter."); type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if ((field.getModifiers() & (Modifier.FINAL | Modifier.STATIC)) == 0) {
                        fields.add(field);
                    }
                }
            }
            try {
                Field.setAccessible(fields.toArray(new Field[0]), true);
                return fields;
            } catch (RuntimeException closed) {
                return null;
            }
        });
    }
}
