package grader;

import java.io.*;
import java.net.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.BiConsumer;

/** The tests' JVM. It stays warm, and runs each session in a fresh class loader. */
public final class Tests {
    static final PrintStream NOWHERE = new PrintStream(OutputStream.nullOutputStream());
    private static final OutputStream WORKER = new FileOutputStream(FileDescriptor.err);
    private static final BlockingQueue<Map<?, ?>> ORDERS = new LinkedBlockingQueue<>();
    private static final Map<Object, Build> BUILDS = new HashMap<>();
    private static final Map<Object, ClassLoader> LIBRARIES = new HashMap<>();
    private static volatile Inbox inbox;

    private Tests() {}

    public static void main(String[] arguments) throws Exception {
        var lines = new BufferedReader(new InputStreamReader(System.in));
        new Thread(() -> sort(lines)).start();
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        WORKER.write("ready \n".getBytes());
        while (true) {
            Map<?, ?> order = nextOrder();
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            TimeZone.setDefault(null);
            System.setIn(InputStream.nullInputStream());
            System.setOut(NOWHERE);
            System.setErr(NOWHERE);
            try {
                if (order.get("do").equals("build")) say("", build(order, arguments[0]));
                if (order.get("do").equals("run")) say("", run(order));
            } catch (Throwable error) {
                say("", Map.of("event", "done", "crash", error.toString()));
            }
        }
    }

    /** The worker puts `>` before each line of the solution's. A lone `x` says that the solution has ended. */
    private static void sort(BufferedReader lines) {
        try {
            for (String line; (line = lines.readLine()) != null; ) {
                if (line.startsWith(">")) {
                    inbox.lines.add(Optional.of(line.substring(1)));
                } else if (line.equals("x")) {
                    inbox.close();
                } else {
                    var order = (Map<?, ?>) Json.read(line);
                    if (order.get("do").equals("run")) inbox = new Inbox();
                    ORDERS.add(order);
                }
            }
        } catch (IOException workerIsGone) {
            // As at the end of the input.
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    static Map<?, ?> nextOrder() {
        while (true) {
            try {
                return ORDERS.take();
            } catch (InterruptedException leftByATest) {
                // It was meant for that test.
            }
        }
    }

    static synchronized void say(String mark, Map<String, ?> message) {
        try {
            WORKER.write(Json.write(message, new StringBuilder(mark)).append('\n').toString().getBytes());
        } catch (IOException workerIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static Map<String, Object> build(Map<?, ?> order, String tools) throws IOException {
        List<File> path = new ArrayList<>(List.of(new File(tools)));
        for (Object jar : (List<?>) order.get("jars")) path.add(new File((String) jar));
        Build build = new Build(
                (Map<?, ?>) order.get("tests"), (Map<?, ?>) order.get("sources"), (String) order.get("driver"), path, (List<?>) order.get("types"));
        BUILDS.put(order.get("build"), build);
        return Map.of("event", "done", "errors", build.errors, "shape", Objects.requireNonNullElse(build.shape, Map.of()));
    }

    @SuppressWarnings("unchecked")
    private static Map<String, Object> run(Map<?, ?> order) throws Exception {
        Build build = BUILDS.get(order.get("build"));
        if (!LIBRARIES.containsKey(order.get("jars"))) {
            LIBRARIES.put(order.get("jars"), new URLClassLoader(urls((List<?>) order.get("jars"))));
        }
        try (Loader loader = new Loader(build, urls((List<?>) order.get("resources")), LIBRARIES.get(order.get("jars")))) {
            Bridge.current = loader.bridge = new Bridge(loader, (List<?>) order.get("types"), inbox);
            Thread.currentThread().setContextClassLoader(loader);
            Recorder recorder = new Recorder(order, build, loader, inbox);
            var driver = (BiConsumer<List<Class<?>>, Recorder>) loader.loadClass("grader.Driver").getConstructor().newInstance();
            driver.accept(recorder.classes(), recorder);
            return Map.of("event", "done", "found", recorder.found());
        } finally {
            inbox.close();
        }
    }

    private static URL[] urls(List<?> paths) throws IOException {
        URL[] urls = new URL[paths.size()];
        for (int i = 0; i < urls.length; i++) urls[i] = new File((String) paths.get(i)).toURI().toURL();
        return urls;
    }

    /** The lines from one JVM of the solution's. */
    static final class Inbox {
        private final BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();
        volatile boolean isClosed;

        void close() {
            isClosed = true;
            lines.add(Optional.empty());
        }

        /** Returns null if the solution has ended, or if JUnit's own timeout ends the wait. */
        String next() {
            try {
                return isClosed ? null : lines.take().orElse(null);
            } catch (InterruptedException timeout) {
                close();
                return null;
            }
        }
    }

    static final class Loader extends URLClassLoader {
        private final Build build;
        Bridge bridge;

        Loader(Build build, URL[] resources, ClassLoader libraries) {
            super(resources, libraries);
            this.build = build;
            setDefaultAssertionStatus(true);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = build.classes.get(name);
            if (code == null) throw new ClassNotFoundException(name);
            return defineClass(name, code, 0, code.length);
        }
    }
}
