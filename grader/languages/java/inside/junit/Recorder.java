package grader;

import java.lang.reflect.Modifier;
import java.util.*;

/** Names the tests of one session as JUnit runs them, and reports each to the worker. */
public final class Recorder {
    private static final int MAX_TEXT = 2000;
    private final Map<?, ?> order;
    private final Build build;
    private final Tests.Loader loader;
    private final Bridge bridge;
    private final Tests.Inbox inbox;
    /** The numbers that are still to be reported, by a test's name. It is null if all tests are listed. */
    private final Map<?, ?> wanted;
    private final Map<String, Integer> counts = new HashMap<>();
    private final List<List<Object>> found = new ArrayList<>();
    private boolean holdsHidden;

    /** A test's method, in the class that runs it. */
    public record Place(String type, String method) {}

    /** `error` is null for a test that has passed, and the two values are null if it compared none. */
    public record Result(String state, Throwable error, String expected, String got) {}

    Recorder(Map<?, ?> order, Build build, Tests.Loader loader, Tests.Inbox inbox) {
        this.order = order;
        this.build = build;
        this.loader = loader;
        this.inbox = inbox;
        bridge = loader.bridge;
        wanted = (Map<?, ?>) order.get("wanted");
    }

    List<Class<?>> classes() throws ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : build.classes.keySet()) {
            if (!build.files.containsKey(name) || !((List<?>) order.get("files")).contains(build.files.get(name))) continue;
            Class<?> type = loader.loadClass(name);
            if (name.contains("$") && !Modifier.isStatic(type.getModifiers())) continue;
            if (!Modifier.isAbstract(type.getModifiers()) && !isEnclosed(type)) classes.add(type);
            holdsHidden |= ((List<?>) order.get("hidden")).contains(build.files.get(name));
        }
        bridge.isDelicate = holdsHidden;
        return classes;
    }

    /** JUnit 4 runs such a class by way of the one around it. */
    private static boolean isEnclosed(Class<?> type) {
        return type.getEnclosingClass() != null && Arrays.toString(type.getEnclosingClass().getAnnotations()).contains(".Enclosed");
    }

    public boolean wants(Place place) {
        return wanted == null || wanted.containsKey(name(place));
    }

    public void started(Place place) {
        boolean isWanted = left(place).contains(counts.getOrDefault(name(place), 0).toString());
        bridge.isShut = !isWanted;
        bridge.isDelicate = false;
        if (isWanted) Tests.say("", Map.of("event", "started", "name", name(place), "number", counts.getOrDefault(name(place), 0)));
    }

    public void finished(Place place, boolean isOneOfMany, Result result) {
        int number = counts.merge(name(place), 1, Integer::sum) - 1;
        if (wanted == null) list(place, number, isOneOfMany);
        else if (left(place).remove("" + number)) report(place, number, result);
        bridge.notes = new Bridge.Notes();
        bridge.isShut = false;
        bridge.isDelicate = holdsHidden;
    }

    /** The class or the source of a method's tests has failed, or was skipped. So those left share that result. */
    public void neverRun(Place place, Result result) {
        if (wanted == null && !counts.containsKey(name(place))) finished(place, false, result);
        for (Object number : new ArrayList<>(left(place))) report(place, Integer.parseInt((String) number), result);
        left(place).clear();
    }

    public void leftContainer() {
        bridge.notes = new Bridge.Notes();
    }

    List<List<Object>> found() {
        for (List<Object> each : found) {
            if (counts.get(each.get(1)) > 1) each.set(0, each.get(1) + "[" + ((int) each.get(2) + 1) + "]");
        }
        return found;
    }

    private List<?> left(Place place) {
        return wanted != null && wanted.get(name(place)) instanceof List<?> numbers ? numbers : new ArrayList<>();
    }

    private String name(Place place) {
        String inPackage = place.type().substring(place.type().lastIndexOf('.') + 1);
        return build.files.get(place.type()) + "::" + inPackage.replace("$", "::") + "::" + place.method();
    }

    private void list(Place place, int number, boolean isOneOfMany) {
        if (!build.files.containsKey(place.type())) return;
        String file = build.files.get(place.type());
        List<Object> written = List.of(1, "");
        try {
            for (Class<?> type : Members.lineage(loader.loadClass(place.type()))) {
                if (!build.methods.containsKey(type.getName() + "#" + place.method())) continue;
                written = build.methods.get(type.getName() + "#" + place.method());
                if (!file.equals(build.files.get(type.getName()))) written = List.of(1, written.get(1));
                break;
            }
        } catch (ClassNotFoundException impossible) {
            throw new IllegalStateException(impossible);
        }
        String id = name(place) + (isOneOfMany ? "[" + (number + 1) + "]" : "");
        found.add(Arrays.asList(id, name(place), number, file, written.get(0), written.get(1)));
    }

    private void report(Place place, int number, Result result) {
        // A call that JUnit's timeout has left behind still waits for the solution.
        boolean isStuck = inbox.isClosed || bridge.turn.isLocked() || isTimeout(result.error());
        if (isStuck) inbox.close();
        bridge.turn.lock();
        try {
            Tests.say("", Map.of("event", "finished", "name", name(place), "number", number, "reply", reply(result), "stuck", isStuck));
        } finally {
            bridge.turn.unlock();
        }
        Tests.nextOrder(); // The worker closes this test's account first.
    }

    private boolean isTimeout(Throwable error) {
        if (error == null || bridge.failures.containsKey(error)) return false;
        return error.getClass().getSimpleName().matches("TestTimedOutException|TimeoutException")
                || error instanceof AssertionError && said(error).matches("(?s)(.* ==> )?execution (timed out after|exceeded timeout of) \\d+ ms.{0,30}");
    }

    private Map<String, Object> reply(Result result) {
        Map<String, Object> reply = new HashMap<>(Map.of("values", List.of(), "test", fields(result)));
        if (bridge.notes.misfit) reply.put("misfit", true);
        Throwable error = result.error();
        for (int depth = 0; depth < 10 && error != null; depth++, error = error.getCause()) {
            if (bridge.failures.containsKey(error)) reply.put("failure", bridge.failures.get(error));
            if (reply.containsKey("failure") || error instanceof AssertionError) break;
        }
        return reply;
    }

    private Map<String, Object> fields(Result result) {
        Bridge.Notes notes = bridge.notes;
        String state = result.state(), message = result.error() == null ? "" : said(result.error());
        bridge.compareTypes();
        if (state.equals("passed") && (notes.broken || notes.misfit)) state = "failed";
        if (state.equals("failed") && bridge.values.sentPath && (Boolean) order.get("strangers")) {
            notes.uncrossed = "a file that the test and the solution use as two users";
        }
        if (!notes.uncrossed.isEmpty()) {
            state = "uncrossed";
            message = notes.uncrossed;
        }
        bridge.values.sentPath = false;
        Map<String, Object> fields = new HashMap<>(Map.of(
                "state", state, "line", line(result.error()), "message", clipped(message), "call", clipped(notes.call),
                "missing", notes.missing, "operators", new ArrayList<>(notes.operators), "gullible", notes.gullible, "tainted", bridge.isTainted));
        fields.put("expected", clipped(result.expected()));
        fields.put("got", clipped(result.got()));
        return fields;
    }

    private static String said(Throwable error) {
        try {
            String text = Objects.toString(error.getMessage(), "").strip();
            return error instanceof AssertionError && !text.isEmpty() ? text : error.getClass().getSimpleName() + ": " + text;
        } catch (RuntimeException blank) {
            return error.getClass().getSimpleName();
        }
    }

    private List<Object> line(Throwable error) {
        for (StackTraceElement frame : error == null ? new StackTraceElement[0] : error.getStackTrace()) {
            if (build.files.containsKey(frame.getClassName())) return List.of(build.files.get(frame.getClassName()), frame.getLineNumber());
        }
        return List.of();
    }

    private static String clipped(String text) {
        return text == null || text.length() <= MAX_TEXT ? text : text.substring(0, MAX_TEXT) + "...";
    }
}
