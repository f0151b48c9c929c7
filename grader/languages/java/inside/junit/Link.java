package grader;

import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.locks.ReentrantLock;

/** One end of the talk between the tests and the solution. The ends take turns, a line of JSON each. */
abstract class Link {
    final ReentrantLock turn = new ReentrantLock();
    final Values values = new Values(this);
    private final int step;
    private long lastNumber;

    /** Each end numbers its objects in its own direction, so that no number is given twice. */
    Link(int step) {
        this.step = step;
    }

    long newNumber() {
        return lastNumber += step;
    }

    abstract void write(Map<String, Object> message);

    abstract Map<?, ?> read();

    /** Returns what the other end asks for. What that throws is wrapped in an InvocationTargetException. */
    abstract Object perform(Map<?, ?> request, Object target, Object[] arguments) throws Exception;

    /** Returns this end's class for a name in the reference's shape, or null. */
    abstract Class<?> shaped(String name);

    /** Returns a class's name in the reference's shape, or null. */
    abstract String nameInShape(Class<?> type);

    /** Returns what stands here for an object of the other end. Its types come nearest first. */
    abstract Object standIn(List<Class<?>> types, List<?> overridden) throws Exception;

    /** Is told of each object of the other end that arrives. */
    void meet(Object standIn) {}

    /** Sends a request, serves the other end until it replies, and returns that reply. */
    Map<?, ?> ask(Map<String, Object> request, Object target, Object[] arguments) throws Exception {
        values.containers.beginMessage();
        request.put("on", values.encode(target));
        request.put("with", values.encodeAll(arguments));
        send(request);
        Map<?, ?> message = read();
        for (; message.containsKey("do"); message = read()) serve(message);
        values.containers.apply((List<?>) message.get("changed"));
        return message;
    }

    void serve(Map<?, ?> request) throws Exception {
        Map<String, Object> reply = new HashMap<>();
        try {
            values.containers.apply((List<?>) request.get("changed"));
            Object target = values.decode(request.get("on"));
            Object result = perform(request, target, values.decodeAll((List<?>) request.get("with")));
            values.containers.beginMessage();
            reply.put("value", values.encode(result));
        } catch (Members.Missing missing) {
            values.containers.beginMessage();
            reply.put(missing.hasNamesake ? "misfit" : "missing", true);
        } catch (InvocationTargetException error) {
            addThrown(error.getCause(), reply);
        } catch (RuntimeException | Error error) {
            addThrown(error, reply);
        }
        send(reply);
    }

    void addThrown(Throwable error, Map<String, Object> reply) {
        values.containers.beginMessage();
        reply.put("thrown", values.encode(error));
    }

    private void send(Map<String, Object> message) {
        message.put("changed", values.containers.changes());
        write(message);
    }

    /** Returns the name by which both ends know a class, or null if only this end does. */
    String nameOf(Class<?> type) {
        if (type.isArray()) return "[" + Objects.toString(nameOf(type.getComponentType()), "java.lang.Object");
        String name = nameInShape(type);
        return name == null && (type.isPrimitive() || type.getName().startsWith("java.")) ? type.getName() : name;
    }

    /** Returns null for all but the shape's classes and the JDK's: a test framework's are out of reach. */
    Class<?> named(String name) {
        if (name.startsWith("[")) return Objects.<Class<?>>requireNonNullElse(named(name.substring(1)), Object.class).arrayType();
        if (!name.startsWith("java.")) return Members.PRIMITIVES.containsKey(name) ? Members.PRIMITIVES.get(name) : shaped(name);
        try {
            return Class.forName(name, false, ClassLoader.getPlatformClassLoader());
        } catch (ClassNotFoundException unknown) {
            return null;
        }
    }

    /** Returns whether an interface's methods may be called from the other end. */
    boolean isShared(Class<?> type) {
        if (!type.isInterface() || type.isSealed()) return false;
        return nameInShape(type) != null || Modifier.isPublic(type.getModifiers())
                && type.getPackageName().matches("java\\.(lang|io|util(\\.(function|stream|concurrent|random))?)");
    }

    static Map<String, Object> request(String verb, String name, String signature) {
        return new HashMap<>(Map.of("do", verb, "name", name, "signature", signature));
    }

    @SuppressWarnings("unchecked")
    static <T extends Throwable> RuntimeException unchecked(Throwable error) throws T {
        throw (T) error;
    }
}
