package grader;

import java.lang.reflect.*;
import java.util.*;

/** Reads what an object of the student's holds: its fields, and what its getters work out. */
final class Fields {
    /** The reference shows only what others can get at, and under the names that a course uses. */
    static boolean byReference;

    private Fields() {}

    static boolean isStudents(Class<?> type) {
        return type != null && type.getClassLoader() instanceof Runner.Loader;
    }

    static Map<String, Object> of(Object value) {
        Map<String, Object> found = new LinkedHashMap<>();
        Map<String, Method> getters = getters(value.getClass());
        for (Class<?> type = value.getClass(); isStudents(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
                boolean hasGetter = getters.remove(field.getName()) != null || value instanceof Record;
                if (byReference && !hasGetter && Modifier.isPrivate(field.getModifiers())) continue;
                field.setAccessible(true);
                try {
                    found.putIfAbsent(named(field.getName()), field.get(value));
                } catch (IllegalAccessException closed) {
                    // It counts as lacking.
                }
            }
        }
        for (var getter : value instanceof Record ? Set.<Map.Entry<String, Method>>of() : getters.entrySet()) {
            try {
                getter.getValue().setAccessible(true);
                Object first = getter.getValue().invoke(value);
                // One that makes a new object each time would never run dry.
                boolean isNew = first != null && isStudents(first.getClass()) && first != getter.getValue().invoke(value);
                if (!isNew) found.putIfAbsent(named(getter.getKey()), first);
            } catch (ReflectiveOperationException failed) {
                // It counts as lacking.
            }
        }
        return found;
    }

    private static Map<String, Method> getters(Class<?> owner) {
        Map<String, Method> getters = new TreeMap<>();
        for (Class<?> type = owner; isStudents(type); type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                String name = method.getName().replaceFirst("^(get|gib|ist|is)(?=[A-Z])", "");
                boolean isOpen = (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0;
                if (name.equals(method.getName()) || !isOpen || method.getParameterCount() > 0) continue;
                getters.putIfAbsent(Character.toLowerCase(name.charAt(0)) + name.substring(1), method);
            }
        }
        return getters;
    }

    private static String named(String name) {
        return byReference ? name.replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_").toLowerCase(Locale.ROOT) : name;
    }
}
