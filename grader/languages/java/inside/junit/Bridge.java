package grader;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** The tests' end of the link. Stand-ins call it. Nothing that it reads is trusted. */
public final class Bridge extends Link {
    private static final int SHOWN = 200;
    static volatile Bridge current;

    /** What the solution threw, with its own account of that. */
    final Map<Throwable, Object> failures = new IdentityHashMap<>();
    volatile Notes notes = new Notes();
    /** Whether a test runs that was not asked for. The solution must see nothing of it. */
    volatile boolean isShut;
    /** Whether what is handed over now may belong to a hidden test. */
    volatile boolean isDelicate;
    volatile boolean isTainted;
    private final ClassLoader loader;
    private final List<?> types;
    private final Tests.Inbox inbox;
    private final Thread runner = Thread.currentThread();

    /** Only the stand-ins' own constructors take this. */
    public static final class Blank {}

    /** What happened in one test, besides its result. */
    static final class Notes {
        final Set<String> operators = new TreeSet<>();
        final Set<Class<?>> askedTypes = new LinkedHashSet<>();
        final Map<Class<?>, List<?>> metTypes = new LinkedHashMap<>();
        String call = "", missing = "", uncrossed = "";
        boolean gullible, misfit, broken;
    }

    Bridge(ClassLoader loader, List<?> types, Tests.Inbox inbox) {
        super(1);
        this.loader = loader;
        this.types = types;
        this.inbox = inbox;
    }

    private static Bridge of(Class<?> standIn) {
        return ((Tests.Loader) standIn.getClassLoader()).bridge;
    }

    public static Object call(Class<?> owner, Object self, String verb, String name, String signature, Class<?> returned, Object[] arguments) {
        return of(owner).cross(owner, self, request(verb, name, signature), returned, arguments);
    }

    public static void construct(Class<?> owner, Object self, String signature, Object[] arguments) {
        if (self.getClass() != owner) refused("a test's own subclass of " + owner.getSimpleName(), null);
        Bridge bridge = of(owner);
        Map<String, Object> request = request("new", "", signature);
        bridge.turn.lock();
        try {
            long number = bridge.newNumber();
            bridge.values.bind(self, number);
            bridge.values.foreign.put(self, List.of());
            request.put("as", number);
            bridge.cross(owner, null, request, owner, arguments);
        } finally {
            bridge.turn.unlock();
        }
    }

    public static String message(Throwable self) {
        return of(self.getClass()).values.messages.get(self);
    }

    /** Ends the test, which needs what cannot cross. */
    public static <T> T refused(String what, T value) {
        if (current.notes.uncrossed.isEmpty()) current.notes.uncrossed = what;
        throw new AssertionError(what);
    }

    /** Reflection would tell of the stand-in, and not of the solution. */
    public static <T extends Class<?>> T inspected(T type) {
        return current.nameInShape(type) == null ? type : refused("reflection on " + type.getSimpleName(), type);
    }

    /** Notes that the test may ask whether an object has this type. */
    public static <T> T asked(Class<?> type, T value) {
        current.notes.askedTypes.add(type);
        return value;
    }

    /** Notes where a stand-in has answered for an object's type, and the object itself would not agree. */
    void compareTypes() {
        for (var met : notes.metTypes.entrySet()) {
            for (Class<?> asked : notes.askedTypes) {
                boolean seemsSo = asked.isAssignableFrom(met.getKey());
                if (nameOf(asked) == null || seemsSo == met.getValue().contains(nameOf(asked))) continue;
                String claim = met.getKey().getSimpleName() + (asked.isInterface() ? " implements " : " extends ") + asked.getSimpleName();
                if (!seemsSo) notes.uncrossed = claim;
                else if (notes.missing.isEmpty()) notes.missing = claim;
            }
        }
    }

    private Object cross(Class<?> owner, Object self, Map<String, Object> request, Class<?> returned, Object[] arguments) {
        if (isShut) throw new AssertionError("this test does not run now");
        Thread thread = Thread.currentThread();
        if (thread != runner && !thread.getName().matches("junit-.*|Time-limited test")) {
            refused("a call from a thread that the test started", null);
        }
        turn.lock();
        try {
            String name = (String) request.get("name"), label = name.isEmpty() ? owner.getSimpleName() : owner.getSimpleName() + "." + name;
            boolean isOwn = turn.getHoldCount() == (name.isEmpty() ? 2 : 1);
            if (isOwn) {
                values.containers.forgetOld();
                request.put("outermost", true);
            }
            if (isOwn && !name.matches("equals|hashCode|toString")) notes.call = written(request.get("do"), label, arguments);
            isTainted |= isDelicate && arguments.length > 0;
            request.put("class", owner.getName());
            Object value = answer(request, label, self, arguments);
            if (name.equals("equals") && arguments.length == 1 && Boolean.TRUE.equals(value)) doubt(self, arguments[0]);
            return fitted(value, returned, label);
        } finally {
            turn.unlock();
        }
    }

    private Object answer(Map<String, Object> request, String label, Object self, Object[] arguments) {
        Map<?, ?> reply;
        Object value;
        try {
            reply = ask(request, self, arguments);
            value = values.decode(reply.get(reply.containsKey("thrown") ? "thrown" : "value"));
        } catch (Members.Missing unknown) {
            throw failed(label + " gives a constant that the tests do not know");
        } catch (StackOverflowError | OutOfMemoryError tooMuch) {
            return refused("a value that is too large, or nested too deeply", null);
        } catch (Exception garbled) {
            throw failed(label + " gives nothing that the test can use");
        }
        checkCrossing((String) request.get("signature"), arguments);
        meet(self);
        if (reply.containsKey("missing") && notes.missing.isEmpty()) notes.missing = label;
        notes.misfit |= reply.containsKey("misfit");
        if (reply.containsKey("thrown") && value instanceof Throwable error) {
            failures.put(error, reply.get("failure"));
            throw unchecked(error);
        }
        if (!reply.containsKey("value")) throw failed(label + "(" + request.get("signature") + ") is not defined");
        return value;
    }

    /** The test cannot pass any more, even if it expects an exception. */
    private AssertionError failed(String why) {
        notes.broken = true;
        return new AssertionError(why);
    }

    @Override
    void meet(Object value) {
        if (values.foreign.containsKey(value) && value.getClass().getClassLoader() == loader && !(value instanceof Proxy)) {
            notes.metTypes.put(value.getClass(), values.foreign.get(value));
        }
    }

    /** A handle has only interfaces at the other end, so it cannot be passed as a class of the library. */
    private void checkCrossing(String signature, Object[] arguments) {
        String[] declared = signature.split(",");
        for (int i = 0; i < Math.min(arguments.length, declared.length); i++) {
            if (!values.isLent(arguments[i]) || arguments[i] instanceof Throwable) continue;
            for (Class<?> type : Members.lineage(arguments[i].getClass())) {
                if (type != Object.class && !isShared(type) && type.getSimpleName().equals(declared[i])) {
                    refused("an argument of the type " + type.getName(), null);
                }
            }
        }
    }

    /** A yes is believed only if a decoy gets a no. */
    private void doubt(Object self, Object other) {
        if (self == other) return;
        if (!values.foreign.containsKey(other)) notes.operators.add("equals");
        for (Object decoy : List.of(new Object(), UUID.randomUUID().toString())) {
            try {
                notes.gullible |= Boolean.TRUE.equals(ask(request("call", "equals", "Object"), self, new Object[] {decoy}).get("value"));
            } catch (Exception garbled) {
                notes.gullible = true;
            }
        }
    }

    private Object fitted(Object value, Class<?> returned, String label) {
        Object fitted = Members.as(returned, value);
        if (fitted != Members.UNFIT) return fitted;
        if (values.foreign.getOrDefault(value, List.of()).contains(nameOf(returned))) {
            refused("a result of the type " + returned.getName(), null);
        }
        throw failed(label + " gives " + shown(value) + ", where the test needs the type " + returned.getSimpleName());
    }

    private String written(Object verb, String label, Object[] arguments) {
        StringJoiner all = new StringJoiner(", ");
        for (Object each : arguments) all.add(shown(each));
        if (verb.equals("get") || verb.equals("set")) return arguments.length == 0 ? label : label + " = " + all;
        return (verb.equals("new") ? "new " : "") + label + "(" + all + ")";
    }

    /** Returns a value as text, without a call to the solution. */
    private String shown(Object value) {
        if (value instanceof String text) return '"' + (text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text) + '"';
        if (value instanceof Character) return "'" + value + "'";
        if (value instanceof Enum<?> constant) return constant.name();
        if (value == null) return "null";
        boolean isArray = value.getClass().isArray();
        if (!isArray && (value.getClass().getClassLoader() != null || value instanceof Map || value instanceof Optional)) {
            return value.getClass().isHidden() || value instanceof Proxy ? "..." : "<" + value.getClass().getSimpleName() + ">";
        }
        if (!isArray && !(value instanceof Collection)) {
            boolean isPlain = value.getClass().getPackageName().matches("java\\.(lang|math|time)") && value instanceof Comparable;
            return isPlain ? value.toString() : "...";
        }
        Object items = isArray ? value : ((Collection<?>) value).toArray();
        StringJoiner all = new StringJoiner(", ", "[", "]");
        for (int i = 0; i < Array.getLength(items); i++) {
            if (all.length() > SHOWN) return all.add("...").toString();
            all.add(Array.get(items, i) == value ? "..." : shown(Array.get(items, i)));
        }
        return all.toString();
    }

    @Override
    void write(Map<String, Object> message) {
        if (inbox.isClosed) throw failed("the solution has ended");
        message.put("captured", System.out != Tests.NOWHERE || System.err != Tests.NOWHERE);
        Tests.say(">", message);
    }

    @Override
    Map<?, ?> read() {
        String line = inbox.next();
        if (line == null) throw failed("the solution has ended");
        var message = (Map<?, ?>) Json.read(line);
        for (Object each : (List<?>) message.get("printed")) {
            byte[] data = ((String) ((List<?>) each).get(1)).getBytes(StandardCharsets.ISO_8859_1);
            (((List<?>) each).get(0).equals("out") ? System.out : System.err).write(data, 0, data.length);
        }
        if (System.out != Tests.NOWHERE) System.out.flush();
        if (System.err != Tests.NOWHERE) System.err.flush();
        return message;
    }

    /** The solution may read the input, and use the interfaces of what a test has handed to it. */
    @Override
    Object perform(Map<?, ?> request, Object target, Object[] arguments) throws Exception {
        if (request.get("do").equals("available")) return System.in.available();
        if (request.get("do").equals("read")) {
            byte[] data = new byte[Math.min((Integer) arguments[0], 1 << 16)];
            int count = System.in.read(data);
            return count < 0 ? null : new String(data, 0, count, StandardCharsets.ISO_8859_1);
        }
        if (!values.isLent(target) || target instanceof Throwable) throw new Members.Missing(false);
        String name = (String) request.get("name");
        List<Class<?>> open = new ArrayList<>(Members.lineage(target.getClass()));
        open.removeIf(type -> type == Object.class ? !name.matches("equals|hashCode|toString") : !isShared(type));
        List<Executable> methods = Members.methods(open, name, false);
        methods.removeIf(each -> Modifier.isStatic(each.getModifiers()));
        return Members.invoke(methods, request.get("signature"), target, arguments);
    }

    @Override
    Class<?> shaped(String name) {
        try {
            return types.contains(name) ? loader.loadClass(name) : null;
        } catch (ClassNotFoundException unknown) {
            return null;
        }
    }

    @Override
    String nameInShape(Class<?> type) {
        return type.getClassLoader() == loader && types.contains(type.getName()) ? type.getName() : null;
    }

    @Override
    Object standIn(List<Class<?>> types, List<?> overridden) throws Exception {
        for (Class<?> type : types) {
            if (nameInShape(type) == null || type.isInterface() || type.isEnum()) continue;
            boolean isAbstract = Modifier.isAbstract(type.getModifiers());
            return Members.blank(isAbstract ? loader.loadClass(type.getName() + "$" + StandIns.concrete(type.getSimpleName())) : type, null);
        }
        // A collection that answers for itself could agree with whatever it is asked.
        Class<?>[] shared = types.stream().filter(this::isShared).distinct().toArray(Class<?>[]::new);
        if (types.stream().noneMatch(type -> nameInShape(type) != null) && (types.contains(Collection.class) || types.contains(Map.class))) {
            notes.operators.add("contains");
        }
        return Proxy.newProxyInstance(loader, shared, (self, method, given) -> cross(
                method.getDeclaringClass(), self, request("call", method.getName(), Members.signature(method)),
                method.getReturnType(), given == null ? new Object[0] : given));
    }
}
