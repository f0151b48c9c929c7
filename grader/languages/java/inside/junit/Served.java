package grader;

import java.io.*;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** The solution's JVM. It does what the tests ask, and knows nothing of them. */
public final class Served extends Link {
    private static final String END_OF_TEST = ".";
    private final BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
    private final OutputStream replies = new FileOutputStream(FileDescriptor.err);
    private final Map<String, Class<?>> classes = new HashMap<>();
    private final Map<Class<?>, String> names = new HashMap<>();
    /** What was printed since the last message, if the test looks at it: pairs of a stream and bytes. */
    private final List<Object> printed = new ArrayList<>();
    private volatile boolean isCaptured;
    private Map<?, ?> program;
    private ClassLoader loader;

    private Served() {
        super(-1);
    }

    public static void main(String[] arguments) throws Exception {
        Served served = new Served();
        served.replies.write("ready \n".getBytes());
        served.start(arguments[0], (Map<?, ?>) Json.read(served.requests.readLine()));
        served.turn.lock();
        while (true) {
            Map<?, ?> request = served.read();
            if (request.get("outermost") != null) served.values.containers.forgetOld();
            served.serve(request);
        }
    }

    private void start(String scratch, Map<?, ?> request) throws Exception {
        program = (Map<?, ?>) request.get("program");
        Feed.start(scratch, request);
        System.setOut(stream("out"));
        System.setErr(stream("err"));
        System.setIn(new Input());
        Streams.start();
        Disk.start(scratch, request);
        Chance.start(((Number) request.get("seed")).longValue());
        Threads.start(Set.of());
        loader = new Runner.Loader(program);
        Thread.currentThread().setContextClassLoader(loader);
        for (Object each : (List<?>) request.get("types")) {
            String own = ownName((String) each);
            if (own == null) continue;
            classes.put((String) each, loader.loadClass(own));
            names.put(loader.loadClass(own), (String) each);
        }
        warmUp();
    }

    /** Loads what a call needs, so that the first test does not pay for it. */
    private void warmUp() throws Exception {
        Object[] arguments = {new ArrayList<>(List.of(1L, new int[] {1}))};
        values.decode(Json.read(Json.write(values.encode(arguments[0]), new StringBuilder()).toString()));
        perform(request("call", "toString", "Object"), Objects.class, null, arguments);
        Failures.describe(new Error(), Map.of());
    }

    /** A class may lie in another package than the reference's, or inside another class. */
    private String ownName(String wanted) {
        Set<?> all = ((Map<?, ?>) program.get("classes")).keySet();
        if (all.contains(wanted)) return wanted;
        List<String> alike = new ArrayList<>();
        for (Object each : all) if (simple((String) each).equals(simple(wanted))) alike.add((String) each);
        return alike.size() == 1 ? alike.get(0) : null;
    }

    private static String simple(String name) {
        return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
    }

    @Override
    Class<?> shaped(String name) {
        return classes.get(name);
    }

    @Override
    String nameInShape(Class<?> type) {
        return names.get(type);
    }

    @Override
    void write(Map<String, Object> message) {
        synchronized (printed) {
            message.put("printed", new ArrayList<>(printed));
            printed.clear();
        }
        try {
            replies.write(Json.write(message, new StringBuilder()).append('\n').toString().getBytes());
        } catch (IOException workerIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    @Override
    Map<?, ?> read() {
        try {
            for (String line; (line = requests.readLine()) != null; Runner.OUTPUT.end()) {
                if (line.equals(END_OF_TEST)) continue;
                var message = (Map<?, ?>) Json.read(line);
                isCaptured = (Boolean) message.get("captured");
                return message;
            }
        } catch (IOException workerIsGone) {
            // As at the end of the input.
        }
        Runtime.getRuntime().halt(0);
        return null;
    }

    @Override
    void addThrown(Throwable error, Map<String, Object> reply) {
        super.addThrown(error, reply);
        Throwable cause = Failures.lack == null ? error : Failures.lack;
        reply.put("failure", Failures.describe(cause, (Map<?, ?>) program.get("origins")));
    }

    @Override
    Object perform(Map<?, ?> request, Object target, Object[] arguments) throws Exception {
        Class<?> type = target == null ? shaped((String) request.get("class")) : target.getClass();
        if (type == null) throw new Members.Missing(false);
        Object result;
        turn.unlock(); // The solution's other threads may call back meanwhile.
        try {
            result = perform(request, type, target, arguments);
        } finally {
            turn.lock();
        }
        if (request.get("as") instanceof Number number) values.bind(result, number.longValue());
        return result;
    }

    private static Object perform(Map<?, ?> request, Class<?> type, Object target, Object[] arguments) throws Exception {
        String name = (String) request.get("name");
        Object verb = request.get("do"), signature = request.get("signature");
        if (verb.equals("call")) {
            return Members.invoke(Members.methods(Members.lineage(type), name, target == null), signature, target, arguments);
        }
        if (verb.equals("new")) {
            if (Modifier.isAbstract(type.getModifiers())) throw new Members.Missing(false);
            return Members.invoke(List.of(type.getDeclaredConstructors()), signature, null, arguments);
        }
        Field field = field(type, name, target == null);
        if (verb.equals("get")) return field.get(target);
        Object value = Members.as(field.getType(), arguments[0]);
        if (value == Members.UNFIT || Modifier.isFinal(field.getModifiers())) throw new Members.Missing(false);
        field.set(target, value);
        return null;
    }

    private static Field field(Class<?> type, String name, boolean onlyStatic) throws Members.Missing {
        for (Class<?> owner : Members.lineage(type)) {
            for (Field each : owner.getDeclaredFields()) {
                boolean counts = !Modifier.isPrivate(each.getModifiers()) && (!onlyStatic || Modifier.isStatic(each.getModifiers()));
                if (counts && each.getName().equals(name) && each.trySetAccessible()) return each;
            }
        }
        throw new Members.Missing(false);
    }

    @Override
    Object standIn(List<Class<?>> types, List<?> overridden) {
        return Proxy.newProxyInstance(loader, types.stream().filter(this::isShared).toArray(Class<?>[]::new), (self, method, given) -> {
            Object[] arguments = given == null ? new Object[0] : given;
            if (method.isDefault() && !overridden.contains(method.getName())) return byDefault(self, method, arguments);
            Object result = callBack(request("call", method.getName(), Members.signature(method)), self, arguments);
            return Members.as(method.getReturnType(), result);
        });
    }

    private static Object byDefault(Object self, Method method, Object[] arguments) throws Throwable {
        Class<?> owner = method.getDeclaringClass();
        if (owner.getModule().isNamed()) return InvocationHandler.invokeDefault(self, method, arguments);
        var lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
        return lookup.unreflectSpecial(method, owner).bindTo(self).invokeWithArguments(arguments);
    }

    private Object callBack(Map<String, Object> request, Object target, Object... arguments) {
        turn.lock();
        try {
            Map<?, ?> reply = ask(request, target, arguments);
            if (reply.containsKey("thrown")) throw (Throwable) values.decode(reply.get("thrown"));
            if (!reply.containsKey("value")) throw new AbstractMethodError((String) request.get("name"));
            return values.decode(reply.get("value"));
        } catch (Throwable error) {
            throw unchecked(error);
        } finally {
            turn.unlock();
        }
    }

    private PrintStream stream(String name) {
        return new PrintStream(new OutputStream() {
            @Override
            public void write(int data) throws IOException {
                write(new byte[] {(byte) data}, 0, 1);
            }

            @Override
            public void write(byte[] data, int offset, int length) throws IOException {
                Runner.OUTPUT.write(data, offset, length);
                synchronized (printed) {
                    if (isCaptured) printed.add(List.of(name, new String(data, offset, length, StandardCharsets.ISO_8859_1)));
                }
            }
        }, true, StandardCharsets.UTF_8);
    }

    /** Reads what the test has set as `System.in`. */
    private final class Input extends InputStream {
        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            String data = (String) callBack(request("read", "", ""), null, length);
            if (data == null) return -1;
            System.arraycopy(data.getBytes(StandardCharsets.ISO_8859_1), 0, into, offset, data.length());
            return data.length();
        }

        @Override
        public int available() {
            return (Integer) callBack(request("available", "", ""), null);
        }
    }
}
