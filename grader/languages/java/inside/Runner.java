package grader;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.net.*;
import java.util.*;

/** Serves runs of one program, each in a fresh class loader: a line of JSON in, and one out. */
public final class Runner {
    static final Output OUTPUT = new Output();
    private static final OutputStream REPLIES = new FileOutputStream(FileDescriptor.err);
    private static Map<?, ?> program;
    private static boolean hadError;
    static volatile boolean isWholeProgram;

    private Runner() {}

    public static void main(String[] arguments) throws Exception {
        var requests = new BufferedReader(new InputStreamReader(System.in));
        Object properties = System.getProperties().clone();
        Set<Thread> ours = Threads.all();
        Runtime.getRuntime().addShutdownHook(new Exit());
        REPLIES.write("ready \n".getBytes());
        for (String line; (line = requests.readLine()) != null; ) {
            var request = (Map<?, ?>) Json.read(line);
            if (request.containsKey("program")) program = (Map<?, ?>) request.get("program");
            Locale locale = (Boolean) request.get("comma") ? Locale.GERMANY : Locale.US;
            Locale.setDefault(locale);
            OUTPUT.begin();
            Convert.beginCase();
            Fields.byReference = (Boolean) request.get("reference");
            start(arguments[0], request, ours);
            List<?> calls = (List<?>) request.get("calls");
            isWholeProgram = request.get("typed") != null;
            double seconds = (Double) request.get("seconds");
            var origins = (Map<?, ?>) program.get("origins");
            if ((Boolean) request.get("sampled")) {
                OUTPUT.reportIfStuck(seconds / 2, 0, origins);
            } else if (!calls.isEmpty() && ((List<?>) calls.get(0)).get(0).equals("") && Feed.isOn()) {
                OUTPUT.reportIfStuck(seconds, 0.2, origins);
            }
            Map<String, Object> reply = new LinkedHashMap<>();
            run(calls, (List<?>) request.get("start"), reply);
            addNotes(reply);
            reply.put("reusable", !hadError
                    && ours.containsAll(Threads.all())
                    && !Thread.interrupted()
                    && properties.equals(System.getProperties())
                    && locale.equals(Locale.getDefault())
                    && locale.equals(Locale.getDefault(Locale.Category.FORMAT)));
            TimeZone.setDefault(null); // Asking what it is would load the tables of all zones.
            OUTPUT.end();
            StringBuilder text = Json.write(reply, new StringBuilder());
            if (text.length() > Convert.MAX_BYTES) {
                text = new StringBuilder("{\"values\":[],\"not_plain\":[\"size\",\"\"]}");
            }
            REPLIES.write(text.append('\n').toString().getBytes());
        }
        Runtime.getRuntime().halt(0);
    }

    private static void start(String scratch, Map<?, ?> request, Set<Thread> ours) throws IOException {
        Feed.start(scratch, request);
        Streams.start();
        Disk.start(scratch, request);
        Chance.start(((Number) request.get("seed")).longValue());
        Threads.start(ours);
        Failures.lack = null;
    }

    /** Adds what the run did besides answering. */
    private static void addNotes(Map<String, Object> reply) {
        if (Feed.wasRead) reply.put("read", true);
        if (Chance.wasUsed) reply.put("random", true);
        if (Disk.wasLenient) reply.put("found_as", true);
        // What fails after a lack, such as a dialog's answer that is null, follows from it.
        if (Failures.lack != null && reply.containsKey("failure")) {
            reply.put("failure", described(Failures.lack));
        }
    }

    private static void run(List<?> calls, List<?> start, Map<String, Object> reply) {
        List<Object> values = new ArrayList<>();
        reply.put("values", values);
        Invoker invoker = null;
        try {
            invoker = new Invoker(entryClasses(), OUTPUT);
            for (Object each : calls) {
                List<?> call = (List<?>) each;
                invoker.called = null;
                if (call.get(0).equals("")) {
                    callMain(invoker, call.get(1), start);
                    Threads.awaitOthers();
                    values.add(null);
                    continue;
                }
                List<String> names = new ArrayList<>(List.of((String) call.get(0)));
                for (Object alias : (List<?>) call.get(2)) names.add((String) alias);
                if (!call(invoker, names, call, reply, values)) break;
            }
        } catch (Invoker.NotCallable refusal) {
            invoker.called = null;
            reply.put(refusal.exists ? "misfit" : "absent", true);
        } catch (Convert.NotPlainData error) {
            reply.put("not_plain", error.why);
        } catch (Throwable error) {
            Throwable cause = error instanceof InvocationTargetException ? error.getCause() : error;
            reply.put("failure", described(cause));
        }
        if (invoker != null && invoker.called != null) {
            reply.put("called", List.of(invoker.called.getName(), invoker.called.getParameterCount()));
        }
    }

    /** Also notes an Error, which may have cut short the JDK's own work. Any cause may be one. */
    private static Map<String, Object> described(Throwable thrown) {
        hadError |= !(thrown instanceof Exception) || thrown.getCause() != null;
        return Failures.describe(thrown, (Map<?, ?>) program.get("origins"));
    }

    private static void callMain(Invoker invoker, Object words, List<?> start) throws Exception {
        try {
            invoker.call(List.of("main"), List.of(words));
        } catch (Invoker.NotCallable withWords) {
            // Newer Java starts a `void main()` too, and BlueJ any method or constructor.
            String name = start == null || withWords.exists ? "main" : (String) start.get(1);
            if (start != null && start.get(0).equals(name) && !name.equals("main")) invoker.construct(name, List.of());
            else invoker.call(List.of(name), List.of());
        }
    }

    /** Returns whether further calls can be made. The roles are those of execution/model.py. */
    private static boolean call(
            Invoker invoker, List<String> names, List<?> call,
            Map<String, Object> reply, List<Object> values) throws Exception {
        String role = (String) call.get(3), keptAs = (String) call.get(6);
        boolean onObject = role.equals("new") || role.equals("method");
        try {
            Object value = onObject
                    ? invoker.step(role.equals("new"), names, (List<?>) call.get(1), (String) call.get(5), keptAs)
                    : invoker.callOrRead(names, (List<?>) call.get(1));
            Object data;
            try {
                data = Convert.toData(value, ((Number) call.get(4)).intValue());
            } catch (RuntimeException | StackOverflowError whileIterating) {
                throw new InvocationTargetException(whileIterating);
            } finally {
                if (role.equals("watched")) reply.put("arguments", Convert.toData(invoker.passed, 0));
            }
            values.add(data);
        } catch (InvocationTargetException error) {
            if (!onObject) throw error;
            Object failure = described(error.getCause());
            append(reply, "raised", List.of(values.size(), failure));
            values.add(null);
            return role.equals("method") && keptAs.isEmpty();
        } catch (Convert.NotPlainData error) {
            if (!onObject) throw error;
            append(reply, "opaque", values.size());
            values.add(null);
        }
        return true;
    }

    @SuppressWarnings("unchecked")
    private static void append(Map<String, Object> reply, String key, Object item) {
        reply.putIfAbsent(key, new ArrayList<>());
        ((List<Object>) reply.get(key)).add(item);
    }

    private static List<Class<?>> entryClasses() throws ClassNotFoundException {
        ClassLoader loader = new Loader(program);
        Thread.currentThread().setContextClassLoader(loader);
        List<Class<?>> classes = new ArrayList<>();
        for (var origin : ((Map<?, ?>) program.get("origins")).entrySet()) {
            String name = (String) origin.getKey();
            if (origin.getValue().equals(program.get("entry")) && !name.contains("$")) {
                Class<?> type = loader.loadClass(name);
                classes.add(java.lang.reflect.Modifier.isPublic(type.getModifiers()) ? 0 : classes.size(), type);
            }
        }
        for (int i = 0; i < classes.size() && !Feed.isOn(); i++) {
            Class<?>[] nested = classes.get(i).getDeclaredClasses();
            if (nested.length > 1) Arrays.sort(nested, Comparator.comparing(Class::getName));
            for (Class<?> each : nested) if (java.lang.reflect.Modifier.isStatic(each.getModifiers())) classes.add(each);
        }
        return classes;
    }

    /** Runs at `System.exit`, which is a whole program's end like any other. */
    private static final class Exit extends Thread {
        @Override
        public void run() {
            OUTPUT.release();
            if (!isWholeProgram) return;
            Map<String, Object> reply = new LinkedHashMap<>();
            reply.put("values", Collections.singletonList(null));
            addNotes(reply);
            reply.put("exits", true);
            try {
                REPLIES.write(Json.write(reply, new StringBuilder()).append('\n').toString().getBytes());
            } catch (IOException workerIsGone) {
                // Nobody waits for the reply.
            }
        }
    }

    static final class Loader extends ClassLoader {
        private final Map<?, ?> program;

        Loader(Map<?, ?> program) {
            this.program = program;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            Object code = ((Map<?, ?>) program.get("classes")).get(name);
            if (code == null) throw new ClassNotFoundException(name);
            byte[] bytes = Base64.getDecoder().decode((String) code);
            return defineClass(name, bytes, 0, bytes.length);
        }

        @Override
        protected URL findResource(String name) {
            return Disk.resource(name);
        }
    }
}
