import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.regex.*;

/**
 * Runs your solutions on the practice set. In BlueJ, compile, right-click this class and choose
 * main. You need not read or change it.
 */
public class Check {
    private static final int LEAST_AGREEING = 16;
    private static final Map<String, String> WORDS = new HashMap<>();

    /** Name tasks to check only those. */
    public static void main(String[] tasks) throws IOException {
        List<String[]> rows = new ArrayList<>();
        for (String line : Files.readAllLines(file("practice.txt"), StandardCharsets.UTF_8)) {
            rows.add(Arrays.stream(line.split("\t", -1)).map(Check::unescaped).toArray(String[]::new));
        }
        rows.stream().filter(row -> row[0].equals("word")).forEach(row -> WORDS.put(row[1], row[2]));
        boolean passed = true;
        int checked = 0;
        for (List<String[]> task : sections(rows, "task")) {
            if (tasks == null || tasks.length == 0 || Arrays.asList(tasks).contains(task.get(0)[1])) {
                passed &= checkTask(task);
                checked++;
            }
        }
        if (checked == 0) throw new IllegalArgumentException("no such task: " + String.join(" ", tasks));
        System.out.println((passed ? WORDS.get("check_all_passed") + " " : "") + WORDS.get("check_not_final"));
        // BlueJ calls main from code of its own, and should keep its machine.
        if (!passed && new Throwable().getStackTrace().length == 1) System.exit(1);
    }

    private static boolean checkTask(List<String[]> task) throws IOException {
        String[] head = task.get(0);
        List<String> lines = new ArrayList<>();
        boolean passed = true;
        boolean begun = false;
        for (List<String[]> rows : sections(task, "part")) {
            Part part = new Part(head[1], rows);
            for (String name : classesNamed(Arrays.copyOfRange(head, 2, head.length))) {
                if (!part.isWritten()) part.run(name);
            }
            part.report(lines);
            passed &= part.passed() == part.cases.size();
            begun |= part.isWritten();
        }
        if (begun) lines.forEach(System.out::println);
        else System.out.println(head[1] + ": " + WORDS.get("check_not_begun").replace("{file}", head[2]).replace("`", ""));
        return passed;
    }

    /** One part's practice cases, smallest first, and what became of them. */
    private static final class Part {
        final String title;
        final String[] head;
        final List<String[]> cases = new ArrayList<>();
        final List<String[]> mistakes = new ArrayList<>();
        final List<Object> results = new ArrayList<>();

        Part(String task, List<String[]> rows) {
            head = rows.get(0);
            title = task + ", " + head[1] + ": ";
            for (String[] row : rows.subList(1, rows.size())) (row[0].equals("case") ? cases : mistakes).add(row);
        }

        void run(String className) {
            results.clear();
            for (String[] each : cases) {
                Object result = attempt(className, head[2], each[1], Double.parseDouble(each[3]));
                results.add(result);
                if (!isWritten() || result instanceof TimeoutException || result instanceof OutOfMemoryError) return;
            }
        }

        boolean isWritten() {
            Object first = results.isEmpty() ? null : results.get(0);
            boolean isStub = first instanceof UnsupportedOperationException
                    && "not written yet".equals(((Throwable) first).getMessage());
            return first != null && !isStub && !(first instanceof NoSuchMethodException);
        }

        /** In the form in which the known mistakes' answers are stored. */
        String answer(int index) {
            Object result = results.get(index);
            if (result instanceof TimeoutException || result instanceof OutOfMemoryError) return "";
            if (result instanceof Throwable) return "error " + family((Throwable) result);
            return result.equals(cases.get(index)[2]) ? "right" : "=\"" + result.toString().toLowerCase() + "\"";
        }

        int passed() {
            int count = 0;
            for (int index = 0; index < results.size(); index++) count += answer(index).equals("right") ? 1 : 0;
            return count;
        }

        void report(List<String> lines) {
            String count = WORDS.get("passed_of").replace("{passed}", "" + passed()).replace("{total}", "" + cases.size());
            lines.add(title + (isWritten() ? count : WORDS.get("check_unwritten")));
            if (!isWritten() || passed() == cases.size()) return;
            int first = 0;
            while (answer(first).equals("right")) first++;
            lines.add("  " + WORDS.get("input") + ":");
            for (String line : cases.get(first)[1].split("\n")) lines.add("    " + line);
            lines.add("  " + WORDS.get("expected") + ": " + cases.get(first)[2]);
            Object result = results.get(first);
            String hint = head[3];
            if (answer(first).isEmpty()) {
                lines.add("  " + WORDS.get("verdict_timeout"));
                hint = head[4].isEmpty() ? hint : head[4];
            } else if (result instanceof Throwable) {
                lines.add("  " + WORDS.get("verdict_error") + ": " + result + place((Throwable) result));
            } else {
                lines.add("  " + WORDS.get("got") + ": " + result);
            }
            Map<String, String> fitting = new HashMap<>();
            for (String[] mistake : mistakes) if (fits(mistake)) fitting.put(mistake[1], mistake[2]);
            if (fitting.size() == 1) {
                lines.add("  " + WORDS.get("known_mistake") + ": " + fitting.keySet().iterator().next());
                hint = fitting.values().iterator().next();
            }
            if (!hint.isEmpty()) lines.add("  " + WORDS.get("check_hint") + ": " + hint.replace('\n', ' '));
        }

        boolean fits(String[] mistake) {
            List<String> agreed = new ArrayList<>();
            for (int index = 0; index < results.size(); index++) {
                if (answer(index).isEmpty() || mistake[3 + index].isEmpty()) continue;
                if (!answer(index).equals(mistake[3 + index])) return false;
                agreed.add(answer(index));
            }
            return agreed.size() >= LEAST_AGREEING && new HashSet<>(agreed).size() > 1;
        }
    }

    /** The answer as a text, or what was thrown. */
    private static Object attempt(String className, String function, String text, double seconds) {
        PrintStream screen = System.out;
        Tail printed = new Tail();
        FutureTask<String> work = new FutureTask<>(() -> call(className, function, text, printed));
        Thread thread = new Thread(null, work, "solution", 16 << 20);
        thread.setDaemon(true);
        System.setProperty("check.input", text);
        System.setOut(new PrintStream(printed));
        thread.start();
        try {
            return work.get((long) (1000 * seconds), TimeUnit.MILLISECONDS);
        } catch (ExecutionException failure) {
            Throwable cause = failure;
            while (cause.getCause() != null) cause = cause.getCause();
            return cause;
        } catch (TimeoutException | InterruptedException late) {
            end(thread);
            return new TimeoutException();
        } finally {
            System.setOut(screen);
            System.clearProperty("check.input");
        }
    }

    private static void end(Thread thread) {
        try {
            Thread.class.getMethod("stop").invoke(thread);
        } catch (ReflectiveOperationException newerJava) {
            thread.interrupt();
        }
    }

    private static String call(String className, String function, String text, Tail printed) throws Exception {
        Class<?> type = new Fresh().loadClass(className);
        for (Method method : type.getDeclaredMethods()) {
            Class<?>[] takes = method.getParameterTypes();
            boolean takesText = takes.length == 1 && takes[0] == String.class;
            if (!plain(method.getName()).equals(plain(function)) || !(takes.length == 0 || takesText)) continue;
            Object solver = Modifier.isStatic(method.getModifiers()) ? null : create(type, text);
            method.setAccessible(true);
            printed.reset();
            Object answer = takesText ? method.invoke(solver, text) : method.invoke(solver);
            if (method.getReturnType() == void.class) return printed.lastValue();
            return answer instanceof Double ? answer.toString().replaceAll("\\.0$", "") : String.valueOf(answer).trim();
        }
        throw new NoSuchMethodException(function);
    }

    private static Object create(Class<?> type, String text) throws Exception {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        Object solver = constructor.newInstance();
        // With another base class than ours, the input has not arrived yet.
        for (Class<?> each = type; each != null && !readsPractice(each); each = each.getSuperclass()) {
            for (Field field : each.getDeclaredFields()) {
                if (!field.getName().equals("inputLines")) continue;
                field.setAccessible(true);
                field.set(solver, new ArrayList<>(Arrays.asList(text.split("\n"))));
            }
        }
        return solver;
    }

    private static boolean readsPractice(Class<?> type) throws IOException {
        byte[] code = bytesOf(type.getName());
        return code != null && new String(code, StandardCharsets.ISO_8859_1).contains("check.input");
    }

    /** Loads your classes anew, so that no case sees what another left in a static field. */
    private static final class Fresh extends ClassLoader {
        Fresh() {
            super(ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] code = bytesOf(name);
                if (code != null) return defineClass(name, code, 0, code.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
            throw new ClassNotFoundException(name);
        }
    }

    /** Keeps the end of what is printed. */
    private static final class Tail extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] data, int offset, int length) {
            if (size() > 1 << 20) reset();
            super.write(data, offset, length);
        }

        String lastValue() {
            String[] lines = toString().trim().split("\n");
            String line = lines[lines.length - 1].trim();
            Matcher number = Pattern.compile("-?\\d+(?=\\D*$)").matcher(line);
            return number.find() ? number.group() : line;
        }
    }

    private static String family(Throwable error) {
        if (error instanceof IndexOutOfBoundsException || error instanceof NoSuchElementException) return "lookup";
        if (error instanceof NullPointerException || error instanceof ClassCastException) return "type";
        if (error instanceof ArithmeticException) return "arithmetic";
        if (error instanceof IllegalArgumentException) return "value";
        return error instanceof StackOverflowError ? "recursion" : "other";
    }

    private static String place(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().startsWith("Check")) {
                return " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
            }
        }
        return "";
    }

    private static List<String> classesNamed(String[] names) throws IOException {
        List<String> found = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(file("."), "*.class")) {
            for (Path each : files) {
                String name = each.getFileName().toString().replace(".class", "");
                if (Arrays.stream(names).anyMatch(wanted -> plain(wanted).equals(plain(name)))) found.add(name);
            }
        }
        Collections.sort(found);
        return found;
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[_.-]|(?<![0-9])0+(?=[0-9])", "");
    }

    private static byte[] bytesOf(String className) throws IOException {
        Path path = file(className.replace('.', '/') + ".class");
        return Files.exists(path) ? Files.readAllBytes(path) : null;
    }

    /** In the project's folder, which is where this class lies. */
    private static Path file(String name) throws IOException {
        try {
            return Paths.get(Check.class.getResource("Check.class").toURI()).resolveSibling(name);
        } catch (java.net.URISyntaxException | RuntimeException unusual) {
            return Paths.get(name);
        }
    }

    /** Each row of this kind, with the rows that follow it. */
    private static List<List<String[]>> sections(List<String[]> rows, String kind) {
        List<List<String[]>> sections = new ArrayList<>();
        for (String[] row : rows) {
            if (row[0].equals(kind)) sections.add(new ArrayList<>());
            if (!sections.isEmpty()) sections.get(sections.size() - 1).add(row);
        }
        return sections;
    }

    private static String unescaped(String cell) {
        return Pattern.compile("\\\\(.)").matcher(cell).replaceAll(found -> Matcher.quoteReplacement(
                "" + "\n\t\r\\".charAt("ntr\\".indexOf(found.group(1)))));
    }
}
