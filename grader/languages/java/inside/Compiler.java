package grader;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.*;

/** Compiles sources in memory, one request a line. The class Json is appended to this file. */
public class Compiler {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES =
            JAVAC.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private static final List<String> OPTIONS = List.of(
            "-proc:none", "-implicit:none", "-nowarn", "-Xlint:none", "-XDstringConcat=inline");

    public static void main(String[] arguments) throws IOException {
        FILES.setLocation(StandardLocation.CLASS_PATH, List.of(new File(arguments[0])));
        FILES.setLocation(StandardLocation.SOURCE_PATH, List.of());
        var requests = new BufferedReader(new InputStreamReader(System.in));
        System.err.print("ready \n");
        for (String line; (line = requests.readLine()) != null; ) {
            var request = (Map<?, ?>) Json.read(line);
            List<Source> sources = new ArrayList<>();
            ((Map<?, ?>) request.get("sources"))
                    .forEach((path, text) -> sources.add(new Source((String) path, (String) text)));
            Map<String, Object> reply = null;
            if ((Boolean) request.get("redirect")) reply = compile(Redirector.rewrite(sources));
            // Errors must speak of what the student wrote.
            if (reply == null || reply.containsKey("failure")) reply = compile(sources);
            reply.put("reusable", true);
            System.out.write(0xff);
            System.out.flush();
            System.err.print(Json.write(reply, new StringBuilder()).append('\n'));
        }
    }

    private static Map<String, Object> compile(List<Source> sources) {
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        Map<String, Object> classes = new HashMap<>();
        Map<String, Object> origins = new LinkedHashMap<>();
        var output = new ForwardingJavaFileManager<>(FILES) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location place, String name, JavaFileObject.Kind kind, FileObject source) {
                origins.put(name, ((Source) source).path);
                return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() {
                                classes.put(name, Base64.getEncoder().encodeToString(toByteArray()));
                            }
                        };
                    }
                };
            }
        };
        var task = JAVAC.getTask(Writer.nullWriter(), output, diagnostics, OPTIONS, null, sources);
        task.setLocale(Locale.ROOT);
        if (!task.call()) return failure(diagnostics);
        return new LinkedHashMap<>(
                Map.of("classes", classes, "origins", origins, "entry", sources.get(0).path));
    }

    private static Map<String, Object> failure(DiagnosticCollector<JavaFileObject> diagnostics) {
        List<Object> errors = new ArrayList<>();
        for (var each : diagnostics.getDiagnostics()) {
            if (each.getKind() == Diagnostic.Kind.ERROR && each.getSource() instanceof Source source) {
                errors.add(Map.of(
                        "kinds", List.of("error", each.getCode()),
                        "text", each.getMessage(Locale.ROOT),
                        "frames", List.of(List.of(source.path, each.getLineNumber()))));
            }
        }
        if (errors.isEmpty()) throw new IllegalStateException("javac failed and gave no error");
        return new LinkedHashMap<>(
                Map.of("values", List.of(), "failure", errors.get(0), "errors", errors));
    }

    private static final class Source extends SimpleJavaFileObject {
        final String path;
        final String text;

        Source(String path, String text) {
            super(new File(path).toURI(), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean lenient) {
            return text;
        }

        /** A download may have renamed the file, as in Main-1.java. */
        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }
    }

    /** Wraps the name of each file that is opened in a call to Feed. No line moves. */
    private static final class Redirector extends TreeScanner<Void, Void> {
        private static final Set<String> READERS = Set.of("FileReader", "FileInputStream");
        private static final Set<String> READING = Set.of(
                "readAllLines", "readString", "readAllBytes", "lines", "newBufferedReader",
                "newInputStream", "exists", "notExists", "isReadable", "isRegularFile", "size");
        private static final Set<String> ASKING = Set.of("exists", "isFile", "canRead");

        private final TreeMap<Long, String> insertions = new TreeMap<>();
        private CompilationUnitTree unit;
        private SourcePositions positions;

        static List<Source> rewrite(List<Source> sources) throws IOException {
            if (sources.stream().noneMatch(source -> source.text.matches("(?s).*(File|Path).*"))) {
                return sources;
            }
            var task = (JavacTask) JAVAC.getTask(null, FILES, ignored -> {}, OPTIONS, null, sources);
            List<Source> rewritten = new ArrayList<>();
            for (CompilationUnitTree unit : task.parse()) {
                Redirector redirector = new Redirector();
                redirector.unit = unit;
                redirector.positions = Trees.instance(task).getSourcePositions();
                redirector.scan(unit, null);
                Source source = sources.get(rewritten.size());
                StringBuilder text = new StringBuilder(source.text);
                redirector.insertions.descendingMap().forEach((at, s) -> text.insert(at.intValue(), s));
                rewritten.add(new Source(source.path, text.toString()));
            }
            return rewritten;
        }

        @Override
        public Void visitNewClass(NewClassTree node, Void nothing) {
            String type = lastName(node.getIdentifier());
            if (!node.getArguments().isEmpty()) {
                // A string is a name to a FileReader, but the text itself to a Scanner.
                if (READERS.contains(type) || type.equals("RandomAccessFile")) {
                    wrap(node.getArguments().get(0), "named");
                } else if (type.equals("Scanner")) {
                    wrap(node.getArguments().get(0), "file");
                }
            }
            return super.visitNewClass(node, nothing);
        }

        @Override
        public Void visitMethodInvocation(MethodInvocationTree node, Void nothing) {
            String method = lastName(node.getMethodSelect());
            Tree owner = node.getMethodSelect() instanceof MemberSelectTree s ? s.getExpression() : null;
            if (node.getArguments().isEmpty()) {
                if (owner != null && ASKING.contains(method)) wrap(owner, "file");
            } else if (owner == null ? method.startsWith("read") : lastName(owner).equals("Files")) {
                if (READING.contains(method)) wrap(node.getArguments().get(0), "file");
            }
            return super.visitMethodInvocation(node, nothing);
        }

        private void wrap(Tree tree, String method) {
            long start = positions.getStartPosition(unit, tree);
            long end = positions.getEndPosition(unit, tree);
            if (start < 0 || end < start) return;
            insertions.merge(start, "grader.Feed." + method + "(", String::concat);
            insertions.merge(end, ")", String::concat);
        }

        private static String lastName(Tree tree) {
            if (tree instanceof MemberSelectTree select) return select.getIdentifier().toString();
            return tree instanceof IdentifierTree name ? name.getName().toString() : "";
        }
    }
}
