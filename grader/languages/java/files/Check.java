// One by one, so that a class of yours named List or Math does no harm.
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.Character;
import java.lang.Class;
import java.lang.Double;
import java.lang.Float;
import java.lang.Integer;
import java.lang.Math;
import java.lang.Number;
import java.lang.Object;
import java.lang.Runtime;
import java.lang.String;
import java.lang.System;
import java.lang.Thread;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs your solutions on the practice set. In BlueJ, compile, right-click this class and choose
 * main. You need not read or change it.
 */
public class Check {
    private static final int LEAST_AGREEING = 16;
    private static final Map<String, String> WORDS = new HashMap<>();
    private static final List<String> PROVIDED = new ArrayList<>();

    /** Name tasks to check only those. */
    public static void main(String[] tasks) throws IOException {
        List<String[]> rows = new ArrayList<>();
        for (String line : Files.readAllLines(file("practice.txt"), StandardCharsets.UTF_8)) {
            rows.add(Arrays.stream(line.split("\t", -1)).map(Check::unescaped).toArray(String[]::new));
        }
        rows.stream().filter(row -> row[0].equals("word")).forEach(row -> WORDS.put(row[1], row[2]));
        rows.stream().filter(row -> row[0].equals("provided")).forEach(row -> PROVIDED.add(row[1]));
        List<String> wanted = new ArrayList<>();
        for (String name : tasks == null ? new String[0] : tasks) wanted.add(plain(name));
        List<List<String[]>> all = sections(rows, "task");
        List<List<String[]>> chosen = new ArrayList<>(all);
        chosen.removeIf(task -> Arrays.stream(task.get(0)).noneMatch(name -> wanted.contains(plain(name))));
        PrintStream screen = System.out;
        Thread onExit = new Thread(() -> {
            screen.println(WORDS.get("check_exited"));
            Runtime.getRuntime().halt(1);
        });
        Runtime.getRuntime().addShutdownHook(onExit);
        boolean passed = true;
        try {
            for (List<String[]> task : chosen.isEmpty() ? all : chosen) passed &= checkTask(task);
        } finally {
            Runtime.getRuntime().removeShutdownHook(onExit);
        }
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
            while (begun && !lines.isEmpty()) System.out.println(lines.remove(0));
        }
        String start = WORDS.get("check_not_begun").replace("{file}", head[2]).replace("`", "");
        if (!begun) System.out.println(head[1] + ": " + start);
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
            for (String[] row : cases) row[2] = composed(row[2]);
        }

        void run(String className) {
            results.clear();
            for (String[] each : cases) {
                Object result = attempt(className, head[2], each);
                results.add(result);
                if (!isWritten() || result instanceof TimeoutException || result instanceof OutOfMemoryError) break;
            }
            choosePrinted();
        }

        /** Of the values that a void method prints: the one most often right, else one that varies. */
        void choosePrinted() {
            List<Object> best = null;
            int bestMerit = -1;
            for (int fromEnd = 0; fromEnd < Tail.KEPT_VALUES; fromEnd++) {
                List<Object> picked = new ArrayList<>();
                int right = 0;
                for (Object result : results) {
                    String[] values = result instanceof String[] ? (String[]) result : null;
                    picked.add(values == null ? result : fromEnd < values.length ? values[fromEnd] : "");
                    right += cases.get(picked.size() - 1)[2].equals(picked.get(picked.size() - 1)) ? 1 : 0;
                }
                int merit = 1000 * (right > 2 ? right : 0) + new HashSet<>(picked).size();
                if (merit > bestMerit) {
                    best = picked;
                    bestMerit = merit;
                }
            }
            results.clear();
            results.addAll(best);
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
            return result.equals(cases.get(index)[2]) ? "right" : "=\"" + result.toString().trim().toLowerCase() + "\"";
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
            if (results.size() > 2 && new HashSet<>(results).size() == 1) hint = WORDS.get("check_same_answer");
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

    /** The answer as a text, the values printed in its place, or what was thrown. */
    private static Object attempt(String className, String function, String[] row) {
        PrintStream screen = System.out;
        Tail printed = new Tail();
        FutureTask<Object> work = new FutureTask<>(() -> comparable(call(className, function, row[1], printed), row[4]));
        Thread thread = new Thread(null, work, "solution", 16 << 20);
        thread.setDaemon(true);
        System.setProperty("check.input", row[1]);
        System.setOut(new PrintStream(printed));
        thread.start();
        try {
            return work.get((long) (1000 * Double.parseDouble(row[3])), TimeUnit.MILLISECONDS);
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

    private static Object call(String className, String names, String text, Tail printed) throws Exception {
        Path input = Files.createTempFile("check", ".txt");
        try {
            Files.write(input, text.getBytes(StandardCharsets.UTF_8));
            return call(new Fresh(input.toString()).loadClass(className), names, text, printed);
        } finally {
            input.toFile().delete();
        }
    }

    private static Object call(Class<?> type, String names, String text, Tail printed) throws Exception {
        List<String> wanted = Arrays.asList(plain(names).split(" "));
        for (Method method : type.getDeclaredMethods()) {
            Class<?>[] takes = method.getParameterTypes();
            boolean takesText = takes.length == 1 && takes[0] == String.class;
            if (!wanted.contains(plain(method.getName())) || !(takes.length == 0 || takesText)) continue;
            Object solver = Modifier.isStatic(method.getModifiers()) ? null : create(type, text);
            method.setAccessible(true);
            printed.reset();
            Object answer = takesText ? method.invoke(solver, text) : method.invoke(solver);
            return method.getReturnType() == void.class ? printed.lastValues() : answer;
        }
        throw new NoSuchMethodException(wanted.get(0));
    }

    /** An answer in the form of the expected one, which is an "int" or a "str". */
    private static Object comparable(Object answer, String type) {
        if (answer instanceof Optional) return comparable(((Optional<?>) answer).orElse(null), type);
        if (answer instanceof OptionalInt && ((OptionalInt) answer).isPresent()) answer = ((OptionalInt) answer).getAsInt();
        if (answer instanceof OptionalLong && ((OptionalLong) answer).isPresent()) answer = ((OptionalLong) answer).getAsLong();
        if (answer instanceof OptionalDouble) answer = ((OptionalDouble) answer).orElse(Double.NaN);
        if (answer instanceof char[] && type.equals("str")) answer = new String((char[]) answer);
        boolean isText = answer instanceof CharSequence || answer instanceof Character;
        if (answer instanceof String[]) return answer;
        if (isText) return type.equals("str") ? composed(answer.toString()) : answer.toString().trim();
        if (!(answer instanceof Number && type.equals("int"))) return "<" + answer + ">";
        if (answer instanceof BigDecimal) return nearestWhole((BigDecimal) answer, 1e-25, answer.toString());
        return inDigits(answer.toString(), answer instanceof Float ? 1e-5 : 1e-9);
    }

    /** An umlaut is the same whether it is one character, or a letter and its dots. */
    private static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    /** 42.0, 4.2E1 and 42.00000000000001 are 42. */
    private static String inDigits(String number, double rounding) {
        if (number.matches("-?\\d+")) return new BigDecimal(number).toPlainString();
        boolean isDecimal = number.matches("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?") && Double.isFinite(Double.parseDouble(number));
        return isDecimal ? nearestWhole(new BigDecimal(Double.parseDouble(number)), rounding, number) : number;
    }

    private static String nearestWhole(BigDecimal number, double rounding, String otherwise) {
        BigDecimal whole = number.setScale(0, RoundingMode.HALF_EVEN);
        double allowed = Math.max(rounding, Math.min(rounding * whole.abs().doubleValue(), 1e-3));
        return number.subtract(whole).abs().doubleValue() <= allowed ? whole.toPlainString() : otherwise;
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
        /** The length of each kind of entry in a class file's constant pool, by its tag. */
        private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        private static final int TEXT = 1, LONG = 5, DOUBLE = 6, LITERAL = 8;
        private final String input;

        Fresh(String input) {
            super(ClassLoader.getPlatformClassLoader());
            this.input = input;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] code = bytesOf(name);
                if (code == null) throw new ClassNotFoundException(name);
                code = readingOurInput(code);
                return defineClass(name, code, 0, code.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }

        /** Each literal that names an input file of the project names the practice input instead. */
        private byte[] readingOurInput(byte[] code) throws IOException {
            ByteBuffer pool = ByteBuffer.wrap(code);
            int count = pool.getChar(8);
            int end = 10;
            Map<Integer, String> texts = new HashMap<>();
            List<Integer> literals = new ArrayList<>();
            for (int index = 1; index < count; index++) {
                int tag = code[end++];
                int length = tag == TEXT ? pool.getChar(end) : 0;
                if (tag == TEXT) texts.put(index, new String(code, end + 2, length, StandardCharsets.UTF_8));
                if (tag == LITERAL) literals.add(end);
                if (tag == LONG || tag == DOUBLE) index++;
                end += SIZES[tag] + length;
            }
            for (int at : literals) {
                String name = texts.get((int) pool.getChar(at));
                File named = new File(name).isAbsolute() ? new File(name) : new File(file(".").toFile(), name);
                if (named.isFile() && !PROVIDED.contains(name)) pool.putChar(at, (char) count);
            }
            pool.putChar(8, (char) (count + 1));
            ByteArrayOutputStream changed = new ByteArrayOutputStream();
            changed.write(code, 0, end);
            changed.write(TEXT);
            new DataOutputStream(changed).writeUTF(input);
            changed.write(code, end, code.length - end);
            return changed.toByteArray();
        }
    }

    /** Keeps the end of what is printed. */
    private static final class Tail extends ByteArrayOutputStream {
        static final int KEPT_VALUES = 12;
        static final Pattern NUMBER = Pattern.compile(
                "-?(\\d{1,3}([,_']\\d{3})+(?![\\d,]\\d|\\d)|\\d+(\\.\\d+)?([eE][-+]?\\d+)?)");

        @Override
        public synchronized void write(byte[] data, int offset, int length) {
            if (size() > 1 << 20) reset();
            super.write(data, offset, length);
        }

        /** The last first. Numbers, or lines without their labels if there are none. */
        String[] lastValues() {
            List<String> values = new ArrayList<>();
            for (Matcher number = NUMBER.matcher(toString()); number.find(); ) {
                values.add(inDigits(number.group().replaceAll("[,_']", ""), 1e-9));
            }
            if (values.isEmpty()) {
                for (String line : toString().trim().split("\\s*\n\\s*")) values.add(composed(line.replaceAll(".*: +", "")));
            }
            Collections.reverse(values);
            return values.stream().limit(KEPT_VALUES).toArray(String[]::new);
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
