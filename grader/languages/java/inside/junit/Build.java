package grader;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.lang.model.element.TypeElement;
import javax.tools.*;

/** The tests, compiled in memory together with the reference or with its stand-ins. */
final class Build {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private static final List<String> OPTIONS = List.of("-proc:none", "-implicit:none", "-nowarn", "-parameters", "-XDstringConcat=inline");

    final Map<String, byte[]> classes = new TreeMap<>();
    /** The test file of each class that comes from one. */
    final Map<String, String> files = new HashMap<>();
    /** The line and the source of each method of the tests, by `Class#method`. */
    final Map<String, List<Object>> methods = new HashMap<>();
    /** Each is a file, a line, a message, and javac's code for it. */
    final List<List<Object>> errors = new ArrayList<>();
    /** The reference's, if that was compiled. */
    Map<String, Object> shape;
    private final Map<?, ?> others;

    /** `shaped` names the stand-ins among the other sources. If it is null, these are the reference. */
    Build(Map<?, ?> tests, Map<?, ?> others, String driver, List<File> path, List<?> shaped) throws IOException {
        this.others = others;
        FILES.setLocation(StandardLocation.CLASS_PATH, path);
        FILES.setLocation(StandardLocation.SOURCE_PATH, List.of());
        Map<Object, Object> edited = compile(tests, driver, shaped);
        if (edited != null) compile(edited, driver, null);
    }

    /** Returns the tests as they must be compiled instead, or null if that is all. */
    private Map<Object, Object> compile(Map<?, ?> tests, String driver, List<?> shaped) throws IOException {
        List<Source> sources = new ArrayList<>();
        tests.forEach((path, text) -> sources.add(new Source((String) path, (String) text, true)));
        others.forEach((path, text) -> sources.add(new Source("solution/" + path, (String) text, false)));
        sources.add(new Source("grader/Driver.java", driver, false));
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        var task = (JavacTask) JAVAC.getTask(Writer.nullWriter(), new Output(), diagnostics, OPTIONS, null, sources);
        task.setLocale(Locale.ROOT);
        List<CompilationUnitTree> units = new ArrayList<>();
        task.parse().forEach(units::add);
        if (hasFailed(diagnostics)) return null;
        task.analyze();
        if (hasFailed(diagnostics)) return null;
        Map<Object, Object> edited = new HashMap<>();
        for (int i = 0; i < tests.size(); i++) {
            Source source = sources.get(i);
            if (shaped == null) noteMethods(task, units.get(i), source.text);
            edited.put(source.path, shaped == null ? source.text : TestEdits.edits(task, units.get(i), shaped).appliedTo(source.text));
        }
        if (!edited.equals(tests)) return edited;
        shape = StandIns.shape(task, topTypes(task, units.subList(tests.size(), units.size() - 1)));
        task.generate();
        hasFailed(diagnostics);
        return null;
    }

    private static List<TypeElement> topTypes(JavacTask task, List<CompilationUnitTree> units) {
        List<TypeElement> found = new ArrayList<>();
        for (CompilationUnitTree unit : units) {
            for (Tree each : unit.getTypeDecls()) {
                if (each instanceof ClassTree) found.add((TypeElement) Trees.instance(task).getElement(new TreePath(new TreePath(unit), each)));
            }
        }
        return found;
    }

    private void noteMethods(JavacTask task, CompilationUnitTree unit, String text) {
        Edits places = new Edits(task, unit);
        new TreePathScanner<Void, Void>() {
            @Override
            public Void visitMethod(MethodTree node, Void nothing) {
                if (!places.isWritten(node) || node.getReturnType() == null) return null;
                var owner = (TypeElement) Trees.instance(task).getElement(getCurrentPath().getParentPath());
                int start = places.start(node), indent = (int) unit.getLineMap().getStartPosition(unit.getLineMap().getLineNumber(start));
                String source = text.substring(text.substring(indent, start).isBlank() ? indent : start, places.end(node)).stripIndent();
                long line = unit.getLineMap().getLineNumber(places.start(node.getReturnType()));
                methods.putIfAbsent(task.getElements().getBinaryName(owner) + "#" + node.getName(), List.of(line, source));
                return null;
            }
        }.scan(unit, null);
    }

    private boolean hasFailed(DiagnosticCollector<JavaFileObject> diagnostics) {
        for (var each : diagnostics.getDiagnostics()) {
            if (each.getKind() != Diagnostic.Kind.ERROR) continue;
            String file = each.getSource() instanceof Source source && source.isTest ? source.path : "";
            errors.add(List.of(file, each.getLineNumber(), each.getMessage(Locale.ROOT), each.getCode()));
        }
        return !errors.isEmpty();
    }

    private final class Output extends ForwardingJavaFileManager<JavaFileManager> {
        Output() {
            super(FILES);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject from) {
            if (from instanceof Source source && source.isTest) files.put(name, source.path);
            return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.put(name, toByteArray());
                        }
                    };
                }
            };
        }
    }

    private static final class Source extends SimpleJavaFileObject {
        final String path;
        final String text;
        final boolean isTest;

        Source(String path, String text, boolean isTest) {
            super(new File(path).toURI(), Kind.SOURCE);
            this.path = path;
            this.text = text;
            this.isTest = isTest;
        }

        @Override
        public CharSequence getCharContent(boolean lenient) {
            return text;
        }

        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info") || path.endsWith(name + ".java");
        }
    }
}
