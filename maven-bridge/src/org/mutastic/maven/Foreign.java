package org.mutastic.maven;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.mutastic.bridge.BridgeException;

/** An object of the Surefire version that the build chose, whose classes we cannot link against. */
final class Foreign {
    private final Object target;

    /** A Class stands for its static members. */
    Foreign(Object target) {
        this.target = target;
    }

    Object value() {
        return target;
    }

    boolean isTrue() {
        return Boolean.TRUE.equals(target);
    }

    /** Null gives "". */
    String text() {
        return target == null ? "" : target.toString();
    }

    /** The items of an array or an Iterable. Null has none. */
    List<Foreign> items() {
        List<Foreign> items = new ArrayList<>();
        if (target != null) {
            Iterable<?> all = target instanceof Object[] ? Arrays.asList((Object[]) target) : (Iterable<?>) target;
            all.forEach(item -> items.add(new Foreign(item)));
        }
        return items;
    }

    List<String> texts() {
        return items().stream().map(Foreign::text).collect(Collectors.toList());
    }

    /** A setting that this version lacks is null. */
    Foreign field(String name) {
        Field field = findField(name);
        try {
            return new Foreign(field == null ? null : field.get(target));
        } catch (IllegalAccessException failure) {
            throw unknown(name);
        }
    }

    void setField(String name, Object value) {
        Field field = findField(name);
        if (field == null) {
            throw unknown(name);
        }
        try {
            field.set(target, value);
        } catch (IllegalAccessException failure) {
            throw unknown(name);
        }
    }

    boolean has(String method, Object... arguments) {
        return findMethod(method, arguments) != null;
    }

    Foreign call(String name, Object... arguments) {
        Method method = findMethod(name, arguments);
        if (method == null) {
            throw unknown(name);
        }
        Object[] all = Arrays.copyOf(arguments, method.getParameterCount());
        if (all.length > arguments.length) {
            all[arguments.length] = Array.newInstance(method.getParameterTypes()[all.length - 1].getComponentType(), 0);
        }
        try {
            method.setAccessible(true);
            return new Foreign(method.invoke(target, all));
        } catch (InvocationTargetException failure) {
            String message = failure.getCause().getMessage();
            throw new BridgeException("Surefire could not prepare the tests: "
                    + (message == null ? failure.getCause() : message));
        } catch (IllegalAccessException failure) {
            throw unknown(name);
        }
    }

    void callIfPresent(String name, Object... arguments) {
        if (has(name, arguments)) {
            call(name, arguments);
        }
    }

    private Class<?> type() {
        return target instanceof Class ? (Class<?>) target : target.getClass();
    }

    private Field findField(String name) {
        for (Class<?> type = type(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        return null;
    }

    private Method findMethod(String name, Object[] arguments) {
        for (Class<?> type = type(); type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name) && accepts(method, arguments)) {
                    return method;
                }
            }
        }
        return null;
    }

    private static boolean accepts(Method method, Object[] arguments) {
        Class<?>[] types = method.getParameterTypes();
        boolean fits = types.length - (method.isVarArgs() ? 1 : 0) == arguments.length;
        for (int i = 0; fits && i < arguments.length; i++) {
            fits = arguments[i] == null || types[i].isPrimitive() || types[i].isInstance(arguments[i]);
        }
        return fits;
    }

    private BridgeException unknown(String member) {
        return new BridgeException("mutastic cannot read this version of Surefire, whose " + type().getSimpleName()
                + " has no " + member + ". Use a version from 2.12.4 to 3.7.0, or upgrade mutastic.");
    }
}
