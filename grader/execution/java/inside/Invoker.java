package grader;

import java.lang.reflect.*;
import java.util.*;

/** Finds a student's method, makes an object for it if it needs one, and calls it. */
final class Invoker {
    /** No method has the name, or none of those that have it takes the arguments. */
    static final class NotCallable extends Exception {
        final boolean exists;

        NotCallable(boolean exists) {
            this.exists = exists;
        }
    }

    private final List<Class<?>> classes;
    private final Output output;
    private final Map<Class<?>, Object> objects = new HashMap<>();
    Method called;

    Invoker(List<Class<?>> classes, Output output) {
        this.classes = classes;
        this.output = output;
    }

    /** With a fed input, a method may take nothing: it finds the input by itself. */
    Object call(List<String> names, List<?> arguments) throws NotCallable, ReflectiveOperationException {
        List<Map.Entry<Class<?>, Method>> candidates = candidates(names);
        for (List<?> given : Feed.isOn() ? List.of(arguments, List.of()) : List.of(arguments)) {
            for (var candidate : candidates) {
                Method method = candidate.getValue();
                Object[] converted = convert(given, method);
                if (converted == null) continue;
                called = method;
                method.setAccessible(true);
                boolean isStatic = Modifier.isStatic(method.getModifiers());
                if (isStatic && Feed.isOn()) {
                    Class.forName(candidate.getKey().getName(), true, candidate.getKey().getClassLoader());
                    fillInputLines(candidate.getKey(), null);
                }
                return method.invoke(isStatic ? null : objectOf(candidate.getKey()), converted);
            }
        }
        throw new NotCallable(!candidates.isEmpty());
    }

    private List<Map.Entry<Class<?>, Method>> candidates(List<String> names) {
        List<Map.Entry<Class<?>, Method>> found = new ArrayList<>();
        for (String name : names) {
            for (Class<?> owner : classes) {
                for (Class<?> type = owner; isStudents(type, owner); type = type.getSuperclass()) {
                    // Reflection's order may differ from run to run, and a mark must not.
                    Map<String, Method> sorted = new TreeMap<>();
                    for (Method method : type.getDeclaredMethods()) {
                        if (spelling(method.getName()).equals(spelling(name))) sorted.put(method.toString(), method);
                    }
                    for (Method method : sorted.values()) {
                        boolean needsObject = !Modifier.isStatic(method.getModifiers());
                        if (needsObject && Modifier.isAbstract(owner.getModifiers())) continue;
                        found.add(Map.entry(owner, method));
                    }
                }
            }
        }
        return found;
    }

    private static boolean isStudents(Class<?> type, Class<?> owner) {
        return type != null && type.getClassLoader() == owner.getClassLoader();
    }

    private static String spelling(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    private static Object[] convert(List<?> arguments, Executable target) {
        Type[] types = target.getGenericParameterTypes();
        if (types.length != arguments.size()) return null;
        Object[] converted = new Object[types.length];
        try {
            for (int i = 0; i < types.length; i++) converted[i] = Convert.toJava(arguments.get(i), types[i]);
        } catch (Convert.Misfit misfit) {
            return null;
        }
        return converted;
    }

    private Object objectOf(Class<?> type) throws NotCallable, ReflectiveOperationException {
        if (objects.containsKey(type)) return objects.get(type);
        List<List<?>> choices = new ArrayList<>(List.of(List.of()));
        if (Feed.isOn()) choices.add(List.of("input.txt"));
        for (List<?> arguments : choices) {
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                Object[] converted = convert(arguments, constructor);
                if (converted == null) continue;
                constructor.setAccessible(true);
                // The template prints the input here, which is not to be taken for an answer.
                if (Feed.isOn()) output.hold();
                objects.put(type, constructor.newInstance(converted));
                output.drop();
                if (Feed.isOn()) fillInputLines(type, objects.get(type));
                return objects.get(type);
            }
        }
        throw new NotCallable(true);
    }

    /** Some classes only declare the template's field, or fill it with an example. */
    private static void fillInputLines(Class<?> owner, Object object) throws IllegalAccessException {
        for (Class<?> type = owner; !Feed.wasRead && isStudents(type, owner); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                boolean isStatic = Modifier.isStatic(field.getModifiers());
                if (!field.getName().equals("inputLines") || object == null && !isStatic) continue;
                field.setAccessible(true);
                try {
                    Object lines = Convert.toJava(Feed.lines(), field.getGenericType());
                    if (!isStatic || !Modifier.isFinal(field.getModifiers())) field.set(object, lines);
                } catch (Convert.Misfit misfit) {
                    Feed.wasRead = false;
                }
            }
        }
    }
}
