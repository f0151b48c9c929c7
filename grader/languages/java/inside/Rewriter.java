package grader;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.*;
import javax.lang.model.element.*;

/** Leads a program's calls to its surroundings through our classes. Names are resolved by javac. */
final class Rewriter extends TreePathScanner<Void, Void> {
    private static final Set<String> READERS =
            Set.of("java.io.FileReader", "java.io.FileInputStream", "java.io.RandomAccessFile");
    private static final Set<String> WRITERS = Set.of(
            "java.io.FileWriter", "java.io.FileOutputStream", "java.io.PrintWriter",
            "java.io.PrintStream", "java.util.Formatter");
    private static final Set<String> READING = Set.of(
            "readAllLines", "readString", "readAllBytes", "lines", "newBufferedReader",
            "newInputStream", "exists", "notExists", "isReadable", "isRegularFile", "size");
    private static final Set<String> WRITING = Set.of("write", "writeString", "newBufferedWriter", "newOutputStream");
    /** Static methods and types that one of ours stands in for. */
    private static final Map<String, String> STAND_INS = Map.ofEntries(
            Map.entry("java.lang.Math.random", "Chance.random"),
            Map.entry("java.lang.StrictMath.random", "Chance.random"),
            Map.entry("java.util.Collections.shuffle", "Chance.shuffle"),
            Map.entry("java.util.UUID.randomUUID", "Chance.uuid"),
            Map.entry("java.util.concurrent.ThreadLocalRandom.current", "Chance.source"),
            Map.entry("java.util.random.RandomGenerator.getDefault", "Chance.source"),
            Map.entry("java.lang.System.console", "Terminal.console"),
            Map.entry("java.lang.Thread.sleep", "Threads.sleep"),
            Map.entry("java.lang.ClassLoader.getSystemResource", "Disk.resource"),
            Map.entry("java.lang.ClassLoader.getSystemResourceAsStream", "Disk.resourceAsStream"));
    private static final Map<String, String> TYPES = Map.of(
            "java.io.Console", "grader.Terminal", "java.util.concurrent.ThreadLocalRandom", "java.util.Random");

    private final Trees trees;
    private final Edits edits;

    private Rewriter(JavacTask task, CompilationUnitTree unit) {
        trees = Trees.instance(task);
        edits = new Edits(task, unit);
    }

    static Edits edits(JavacTask task, CompilationUnitTree unit) {
        Rewriter rewriter = new Rewriter(task, unit);
        rewriter.scan(unit, null);
        return rewriter.edits;
    }

    @Override
    public Void visitImport(ImportTree node, Void nothing) {
        return null;
    }

    @Override
    public Void visitCatch(CatchTree node, Void nothing) {
        String name = node.getParameter().getName().toString();
        if (!name.isEmpty() && !name.equals("_")) {
            edits.insert(edits.start(node.getBlock()) + 1, "grader.Failures.caught(" + name + ");");
        }
        return super.visitCatch(node, nothing);
    }

    @Override
    public Void visitIdentifier(IdentifierTree node, Void nothing) {
        replaceName(node);
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree node, Void nothing) {
        return replaceName(node) ? null : super.visitMemberSelect(node, nothing);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree node, Void nothing) {
        String standIn = STAND_INS.get(name(trees.getElement(getCurrentPath())));
        if (standIn == null) return super.visitMemberReference(node, nothing);
        edits.replace(node, "grader." + standIn.replace(".", "::"));
        return null;
    }

    @Override
    public Void visitNewClass(NewClassTree node, Void nothing) {
        String type = name(element(node.getIdentifier()));
        ExpressionTree first = node.getArguments().isEmpty() ? null : node.getArguments().get(0);
        boolean isPlain = node.getClassBody() == null;
        if (!edits.isWritten(node)) return super.visitNewClass(node, nothing);
        if (typeOf(first).equals("java.io.FileDescriptor") && isPlain) {
            String simple = type.substring(type.lastIndexOf('.') + 1);
            edits.replace(edits.start(node), edits.end(node.getIdentifier()), "grader.Streams.new" + simple);
            return scan(node.getArguments(), nothing);
        } else if (READERS.contains(type) || WRITERS.contains(type) || type.equals("java.util.Scanner")) {
            // A string is a name to a FileReader, but the text itself to a Scanner.
            if (!WRITERS.contains(type)) feed(first, READERS.contains(type));
            boolean isName = typeOf(first).equals("java.lang.String") && !type.endsWith("Scanner");
            if (isName || WRITERS.contains(type) && typeOf(first).equals("java.io.File")) edits.wrap(first, "Disk.opened");
        } else if (type.equals("java.util.Random") || type.equals("java.util.SplittableRandom")) {
            if (first == null && isPlain) edits.insert(edits.end(node) - 1, "grader.Chance.seed()");
            else if (first != null && readsClock(first)) edits.wrap(first, "Chance.seed");
            else edits.wrap(node, "Chance.noted");
        } else if (isPlain) {
            wrapResult(node);
        }
        return super.visitNewClass(node, nothing);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree node, Void nothing) {
        Element method = element(node.getMethodSelect());
        String owner = method == null ? "" : name(method.getEnclosingElement());
        String called = method == null ? "" : method.getSimpleName().toString();
        Tree receiver = node.getMethodSelect() instanceof MemberSelectTree s ? s.getExpression() : null;
        switch (owner) {
            case "java.nio.file.Files" -> {
                if (READING.contains(called)) feed(node.getArguments().get(0), false);
                if (WRITING.contains(called)) edits.wrap(node.getArguments().get(0), "Disk.opened");
            }
            case "java.io.File" -> {
                if (called.matches("exists|isFile|canRead")) feed(receiver, false);
            }
            case "java.nio.file.Path", "java.nio.file.Paths", "java.nio.file.FileSystem" -> {
                if (called.matches("of|get|getPath|resolve")) edits.wrap(node, "Disk.found");
            }
            case "java.util.Scanner" -> {
                if (receiver != null && called.matches("(next|hasNext).*")) edits.wrap(receiver, "Keyboard.reading");
            }
            case "java.io.BufferedReader" -> {
                if (receiver != null && called.equals("ready")) edits.wrap(receiver, "Keyboard.awaited");
            }
            case "java.lang.ProcessBuilder", "java.lang.Runtime" -> {
                if (receiver != null && called.matches("start|exec")) edits.wrap(receiver, "Commands.of");
            }
            case "java.util.concurrent.TimeUnit" -> {
                if (receiver != null && called.equals("sleep")) edits.wrap(receiver, "Threads.in");
            }
            case "java.util.concurrent.Executors", "java.security.SecureRandom" -> wrapResult(node);
            default -> {}
        }
        return super.visitMethodInvocation(node, nothing);
    }

    private void wrapResult(ExpressionTree node) {
        String type = name(trees.getTypeMirror(getCurrentPath()));
        if (type.equals("java.io.File")) edits.wrap(node, "Disk.found");
        if (type.equals("java.security.SecureRandom")) edits.wrap(node, "Chance.noted");
        if (type.matches("java.util.concurrent.\\w*(ExecutorService|PoolExecutor)")) edits.wrap(node, "Threads.noted");
    }

    private void feed(Tree file, boolean mayBeName) {
        String type = typeOf(file);
        if (type.equals("java.io.File") || type.equals("java.nio.file.Path")) edits.wrap(file, "Feed.file");
        if (mayBeName && type.equals("java.lang.String")) edits.wrap(file, "Feed.named");
    }

    /** Returns whether the tree names something that we stand in for. */
    private boolean replaceName(Tree node) {
        Element element = trees.getElement(getCurrentPath());
        if (element instanceof ExecutableElement && STAND_INS.containsKey(name(element))) {
            edits.replace(node, "grader." + STAND_INS.get(name(element)));
            return true;
        }
        String type = element instanceof TypeElement ? TYPES.get(name(element)) : null;
        if (type != null) edits.replace(node, type);
        return type != null;
    }

    private boolean readsClock(Tree seed) {
        return Boolean.TRUE.equals(seed.accept(new TreeScanner<Boolean, Void>() {
            @Override
            public Boolean visitMemberSelect(MemberSelectTree node, Void nothing) {
                return node.getIdentifier().toString().matches("currentTimeMillis|nanoTime|getTime|now")
                        || Boolean.TRUE.equals(super.visitMemberSelect(node, nothing));
            }

            @Override
            public Boolean reduce(Boolean one, Boolean other) {
                return Boolean.TRUE.equals(one) || Boolean.TRUE.equals(other);
            }
        }, null));
    }

    private Element element(Tree child) {
        return trees.getElement(new TreePath(getCurrentPath(), child));
    }

    private String typeOf(Tree child) {
        return child == null ? "" : name(trees.getTypeMirror(new TreePath(getCurrentPath(), child)));
    }

    /** Returns the full name of a type, or of a method without its parameters. */
    private static String name(Object named) {
        if (named instanceof ExecutableElement method) {
            return method.getEnclosingElement() + "." + method.getSimpleName();
        }
        return Objects.toString(named, "");
    }
}
