package grader;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.function.Function;
import javax.tools.*;

/** Compiles sources in memory, one request a line. */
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
            Map<String, Object> reply = compile(sources, (Boolean) request.get("redirect"));
            reply.put("reusable", true);
            System.out.write(0xff);
            System.out.flush();
            System.err.print(Json.write(reply, new StringBuilder()).append('\n'));
        }
    }

    private static Map<String, Object> compile(List<Source> sources, boolean redirect) throws IOException {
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
        var task = (JavacTask) JAVAC.getTask(Writer.nullWriter(), output, diagnostics, OPTIONS, null, sources);
        task.setLocale(Locale.ROOT);
        List<CompilationUnitTree> units = new ArrayList<>();
        task.parse().forEach(units::add);
        if (!errors(diagnostics).isEmpty()) return failure(diagnostics, "");
        task.analyze();
        if (!errors(diagnostics).isEmpty()) {
            Libraries libraries = new Libraries(task, units, errors(diagnostics));
            var reply = redirect ? compileEdited(sources, units, libraries::withoutAbsentImports, true) : null;
            return reply != null ? reply : failure(diagnostics, libraries.absent());
        }
        var reply = redirect ? compileEdited(sources, units, unit -> Rewriter.edits(task, unit), false) : null;
        if (reply != null) return reply;
        boolean hashesIdentity = Hashing.mayUseIdentity(task, units);
        task.generate();
        if (!errors(diagnostics).isEmpty()) return failure(diagnostics, "");
        return new LinkedHashMap<>(Map.of(
                "classes", classes, "origins", origins, "entry", sources.get(0).path, "hashes_identity", hashesIdentity));
    }

    /** Returns null if nothing is edited, or if that fails: errors must speak of what the student wrote. */
    private static Map<String, Object> compileEdited(
            List<Source> sources, List<CompilationUnitTree> units,
            Function<CompilationUnitTree, Edits> editor, boolean redirect) throws IOException {
        List<Source> edited = new ArrayList<>();
        boolean differs = false;
        for (Source source : sources) {
            String text = editor.apply(units.get(edited.size())).appliedTo(source.text);
            differs |= !text.equals(source.text);
            edited.add(new Source(source.path, text));
        }
        Map<String, Object> reply = differs ? compile(edited, redirect) : null;
        return reply == null || reply.containsKey("failure") ? null : reply;
    }

    private static List<Diagnostic<? extends JavaFileObject>> errors(DiagnosticCollector<JavaFileObject> all) {
        return all.getDiagnostics().stream().filter(each -> each.getKind() == Diagnostic.Kind.ERROR).toList();
    }

    /** `absent` names a library that is not here. Any of the errors may follow from that. */
    private static Map<String, Object> failure(DiagnosticCollector<JavaFileObject> diagnostics, String absent) {
        List<Object> errors = new ArrayList<>();
        for (var each : errors(diagnostics)) {
            if (each.getSource() instanceof Source source) {
                errors.add(Map.of(
                        "kinds", List.of("error", each.getCode()),
                        "text", each.getMessage(Locale.ROOT),
                        "module", absent,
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
}
