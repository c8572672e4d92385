package org.mutastic.worker;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** Whether the cases of a JUnit 3 or 4 class can hand anything on to each other. */
final class Fixtures {
    private static final ClassValue<Boolean> SHARED = new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                return Junit3Tests.suiteMethod(type) != null || hasRunnerWithState(type) || hasStaticState(type);
            } catch (LinkageError unreadable) {
                return true;
            }
        }
    };

    private Fixtures() {}

    static boolean areShared(Class<?> type) {
        return SHARED.get(type);
    }

    /** Read as text, since JUnit 3 has no such annotations. */
    private static boolean hasRunnerWithState(Class<?> type) {
        for (Annotation annotation : type.getAnnotations()) {
            String text = annotation.toString();
            if (text.startsWith("@org.junit.") && text.matches(".*(RunWith|Order).*")
                    && !text.contains("MockitoJUnitRunner")) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasStaticState(Class<?> type) {
        for (Class<?> owner : Catalogue.lineage(type)) {
            for (Field field : owner.getDeclaredFields()) {
                boolean isConstant = Modifier.isFinal(field.getModifiers())
                        && (field.getType().isPrimitive() || field.getType() == String.class);
                if (Modifier.isStatic(field.getModifiers()) && !isConstant && !field.isSynthetic()) {
                    return true;
                }
            }
        }
        return false;
    }
}
