package grader;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Stream;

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
    private final Map<String, Object> named = new HashMap<>();
    private Object subject;
    Method called;
    Object[] passed;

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
                passed = converted;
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

    /** An object's field answers a call without arguments, if no method has the name. */
    Object callOrRead(List<String> names, List<?> arguments) throws NotCallable, ReflectiveOperationException {
        try {
            return call(names, arguments);
        } catch (NotCallable refusal) {
            if (refusal.exists || subject == null || !arguments.isEmpty()) throw refusal;
            for (Class<?> type = subject.getClass(); isStudents(type, subject.getClass()); type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (Modifier.isPrivate(field.getModifiers()) || !spelling(field.getName()).equals(spelling(names.get(0)))) continue;
                    field.setAccessible(true);
                    return field.get(subject);
                }
            }
            throw refusal;
        }
    }

    /** Takes one step of a class's case. Returns its answer or, if that is kept, whether it has one. */
    Object step(boolean isNew, List<String> names, List<?> given, String on, String keptAs)
            throws NotCallable, ReflectiveOperationException {
        List<?> arguments = (List<?>) withObjects(given);
        if (isNew) {
            construct(names.get(0), arguments);
            named.put(keptAs.isEmpty() ? "$obj" : "$" + keptAs, subject);
            return null;
        }
        subject = named.get(on.isEmpty() ? "$obj" : "$" + on);
        if (subject == null) throw new InvocationTargetException(new NullPointerException(on + " is null"));
        objects.put(subject.getClass(), subject);
        Object value = operated(names, arguments);
        if (keptAs.isEmpty()) return value;
        named.put("$" + keptAs, value);
        return value != null;
    }

    private Object withObjects(Object data) {
        if (!(data instanceof List<?> list)) {
            return data instanceof String && named.containsKey(data) ? new Convert.Live(named.get(data)) : data;
        }
        List<Object> items = new ArrayList<>();
        for (Object item : list) items.add(withObjects(item));
        return items;
    }

    /** The first name may be an operator, and the others are then the methods that stand for it. */
    private Object operated(List<String> names, List<?> arguments) throws NotCallable, ReflectiveOperationException {
        String sign = names.get(0);
        if (sign.equals("==") || sign.equals("!=")) {
            Object isEqual;
            try {
                isEqual = call(names, arguments);
            } catch (NotCallable inherited) {
                isEqual = arguments.get(0) instanceof Convert.Live other && other.value() == subject;
            }
            return sign.equals("==") || !(isEqual instanceof Boolean yes) ? isEqual : (Object) !yes;
        }
        Object value = callOrRead(names, arguments);
        if (!"<>".contains(sign.substring(0, 1)) || !(value instanceof Integer order)) return value;
        return order == 0 ? sign.endsWith("=") : order < 0 == sign.startsWith("<");
    }

    /** Makes the object on which all later calls are made. */
    void construct(String name, List<?> arguments) throws NotCallable, ReflectiveOperationException {
        for (Class<?> type : classes) {
            if (!spelling(type.getSimpleName()).equals(spelling(name))) continue;
            for (Constructor<?> constructor : inOrder(type.getDeclaredConstructors())) {
                Object[] converted = convert(arguments, constructor);
                if (converted == null) continue;
                constructor.setAccessible(true);
                subject = constructor.newInstance(converted);
                objects.put(type, subject);
                return;
            }
            throw new NotCallable(true);
        }
        throw new NotCallable(false);
    }

    /** Reflection's order may differ from run to run, and a mark must not. */
    private static <T extends Executable> Collection<T> inOrder(T[] members) {
        Map<String, T> sorted = new TreeMap<>();
        // Not toString(), whose streams would add 30 ms to the start of each JVM.
        for (T member : members) sorted.put(member.getName() + Arrays.toString(member.getParameterTypes()), member);
        return sorted.values();
    }

    private List<Map.Entry<Class<?>, Method>> candidates(List<String> names) {
        List<Map.Entry<Class<?>, Method>> found = new ArrayList<>();
        for (String name : names) {
            for (Class<?> owner : subject == null ? classes : List.<Class<?>>of(subject.getClass())) {
                for (Class<?> type = owner; isStudents(type, owner); type = type.getSuperclass()) {
                    for (Method method : inOrder(type.getDeclaredMethods())) {
                        if (!spelling(method.getName()).equals(spelling(name))) continue;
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
            for (int i = 0; i < types.length; i++) converted[i] = convert(arguments.get(i), types[i]);
        } catch (Convert.Misfit misfit) {
            return null;
        }
        return converted;
    }

    /** A fed input may be wanted as something to read from. */
    private static Object convert(Object argument, Type type) throws Convert.Misfit {
        if (Feed.isOn() && argument instanceof String text) {
            if (type == Scanner.class) return new Scanner(text);
            if (type == BufferedReader.class || type == Reader.class) return new BufferedReader(new StringReader(text));
            if (type == InputStream.class) return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
            if (type == File.class) return new File("input.txt");
            if (type == Path.class) return Path.of("input.txt");
        }
        boolean isStream = type instanceof ParameterizedType generic && generic.getRawType() == Stream.class;
        if (Feed.isOn() && isStream && argument instanceof List<?> lines) return lines.stream();
        return Convert.toJava(argument, type);
    }

    private Object objectOf(Class<?> type) throws NotCallable, ReflectiveOperationException {
        if (objects.containsKey(type)) return objects.get(type);
        List<List<?>> choices = new ArrayList<>(List.of(List.of()));
        if (Feed.isOn()) choices.addAll(List.of(List.of("input.txt"), List.of(false)));
        for (List<?> arguments : choices) {
            for (Constructor<?> constructor : inOrder(type.getDeclaredConstructors())) {
                Object[] converted = convert(arguments, constructor);
                if (converted == null) continue;
                return make(constructor, converted);
            }
        }
        if (Feed.isOn() || Runner.isWholeProgram) throw new NotCallable(true);
        // Its author types arguments into BlueJ. Blank ones do for a method that needs none of them.
        Runner.OUTPUT.reportLack("start");
        for (Constructor<?> constructor : inOrder(type.getDeclaredConstructors())) {
            return make(constructor, Stream.of(constructor.getParameterTypes()).map(Invoker::blank).toArray());
        }
        throw new NotCallable(true);
    }

    private static Object blank(Class<?> type) {
        return type == String.class ? "" : Array.get(Array.newInstance(type, 1), 0);
    }

    private Object make(Constructor<?> constructor, Object[] arguments) throws ReflectiveOperationException {
        constructor.setAccessible(true);
        // What a constructor prints, such as the template's input, is not the method's answer.
        if (!Runner.isWholeProgram) output.hold();
        Object object = constructor.newInstance(arguments);
        output.drop();
        // The constructor alone may have been the program.
        if (Runner.isWholeProgram && Feed.wasRead && !called.getName().equals("main")) output.reportLack("start");
        objects.put(constructor.getDeclaringClass(), object);
        if (Feed.isOn()) fillInputLines(constructor.getDeclaringClass(), object);
        return object;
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
