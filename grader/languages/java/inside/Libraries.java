package grader;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Tells a library that this machine lacks from a typo, in sources that do not compile. */
final class Libraries {
    private static final List<String> EVERYDAY = List.of(
            "java.lang", "java.util", "java.io", "java.math", "java.text", "java.time", "java.nio.file",
            "java.nio.charset", "java.util.stream", "java.util.regex", "java.util.function",
            "java.util.concurrent", "java.time.format", "java.awt", "javax.swing");

    private final JavacTask task;
    private final List<CompilationUnitTree> units;
    private final List<Diagnostic<? extends JavaFileObject>> errors;

    Libraries(JavacTask task, List<CompilationUnitTree> units, List<Diagnostic<? extends JavaFileObject>> errors) {
        this.task = task;
        this.units = units;
        this.errors = errors;
    }

    /** An editor may have added an import that nothing uses, and then the code runs without it. */
    Edits withoutAbsentImports(CompilationUnitTree unit) {
        Edits edits = new Edits(task, unit);
        for (ImportTree each : absentImports(unit)) edits.replace(each, "");
        return edits;
    }

    /** Returns the first absent package or class, or "". */
    String absent() {
        for (CompilationUnitTree unit : units) {
            for (ImportTree each : absentImports(unit)) return each.getQualifiedIdentifier().toString();
        }
        for (CompilationUnitTree unit : units) {
            Uses uses = new Uses(unit);
            uses.scan(unit, null);
            for (String name : uses.unknown) {
                if (name.contains(".") ? !isTypo(name) : !isNear(name, uses.known) && !isNear(name, everyday())) {
                    return name;
                }
            }
        }
        return "";
    }

    private List<ImportTree> absentImports(CompilationUnitTree unit) {
        List<ImportTree> found = new ArrayList<>();
        for (ImportTree each : unit.getImports()) {
            if (isUnknown(unit, each) && !isTypo(each.getQualifiedIdentifier().toString())) found.add(each);
        }
        return found;
    }

    private boolean isDeclared(String name) {
        return units.stream().flatMap(unit -> unit.getTypeDecls().stream())
                .anyMatch(each -> each instanceof ClassTree type && type.getSimpleName().contentEquals(name));
    }

    private boolean isUnknown(CompilationUnitTree unit, Tree tree) {
        Edits places = new Edits(task, unit);
        return errors.stream().anyMatch(error -> error.getSource() != null
                && error.getSource().toUri().equals(unit.getSourceFile().toUri())
                && error.getCode().matches("compiler.err.(doesnt.exist|cant.resolve|package.not.visible).*")
                && places.start(tree) <= error.getPosition() && error.getPosition() < places.end(tree));
    }

    /** Returns whether a dotted name is one of the JDK's, misspelt or cut short. */
    private static boolean isTypo(String name) {
        if (name.startsWith("javafx.")) return false;
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.startsWith("java.") || lower.startsWith("system.")) return true;
        String folder = lower.substring(0, Math.max(lower.lastIndexOf('.'), 0));
        if (EVERYDAY.contains("java." + folder) && everyday().contains(name.substring(folder.length() + 1))) return true;
        Set<String> packages = new HashSet<>();
        for (Module module : ModuleLayer.boot().modules()) {
            // Java 8 lets a program import the others too.
            for (String each : module.getPackages()) if (module.isExported(each)) packages.add(each);
        }
        return isNear(folder, packages);
    }

    /** The classes that a beginner may use, and forget to import. */
    private static Set<String> everyday() {
        Set<String> names = new HashSet<>();
        for (String each : EVERYDAY) {
            String module = each.matches("java.awt|javax.swing") ? "java.desktop" : "java.base";
            Path folder = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("modules", module, each.replace('.', '/'));
            try (var files = Files.newDirectoryStream(folder)) {
                for (Path file : files) names.add(file.getFileName().toString().replace(".class", ""));
            } catch (IOException notInThisJdk) {
                // Then its classes are absent too.
            }
        }
        names.removeAll(List.of("Console", "IO")); // Many schools hand out classes of these names.
        return names;
    }

    /** Returns whether one slip of the finger, or capitals, make a name of one of the others. */
    private static boolean isNear(String name, Set<String> others) {
        String a = name.toLowerCase(Locale.ROOT);
        for (String other : others) {
            String b = other.toLowerCase(Locale.ROOT);
            int start = 0, endA = a.length(), endB = b.length();
            while (start < Math.min(endA, endB) && a.charAt(start) == b.charAt(start)) start++;
            for (; start < Math.min(endA, endB) && a.charAt(endA - 1) == b.charAt(endB - 1); endB--) endA--;
            String restA = a.substring(start, endA), restB = b.substring(start, endB);
            boolean isSwap = restA.length() == 2 && new StringBuilder(restA).reverse().toString().equals(restB);
            boolean isSlip = isSwap || restA.length() <= 1 && restB.length() <= 1;
            if (a.equals(b) || Math.max(a.length(), b.length()) > 3 && isSlip) return true;
        }
        return false;
    }

    /** Finds classes that are used without an import, as `StdOut.println` or by their full name. */
    private final class Uses extends TreeScanner<Void, Void> {
        final Set<String> unknown = new LinkedHashSet<>();
        final Set<String> known = new HashSet<>();
        private final CompilationUnitTree unit;

        Uses(CompilationUnitTree unit) {
            this.unit = unit;
        }

        @Override
        public Void visitImport(ImportTree node, Void nothing) {
            return null;
        }

        @Override
        public Void visitClass(ClassTree node, Void nothing) {
            known.add(node.getSimpleName().toString());
            note(node.getExtendsClause());
            return super.visitClass(node, nothing);
        }

        @Override
        public Void visitVariable(VariableTree node, Void nothing) {
            // `Turtle turtle` does not make the class a typo of the variable.
            String name = node.getName().toString();
            if (!name.equalsIgnoreCase(String.valueOf(node.getType()))) known.add(name);
            return super.visitVariable(node, nothing);
        }

        @Override
        public Void visitNewClass(NewClassTree node, Void nothing) {
            note(node.getIdentifier());
            return super.visitNewClass(node, nothing);
        }

        @Override
        public Void visitMemberSelect(MemberSelectTree node, Void nothing) {
            note(node.getExpression());
            return super.visitMemberSelect(node, nothing);
        }

        @Override
        public Void visitMethodInvocation(MethodInvocationTree node, Void nothing) {
            // Elsewhere a name in capitals is a constant, but `IO.readInt()` is a class.
            if (node.getMethodSelect() instanceof MemberSelectTree select) {
                Tree owner = select.getExpression();
                // Java 25 has an `IO` of its own, which lacks the methods of a school's.
                Tree sought = owner.toString().equals("IO") && !isDeclared("IO") ? select : owner;
                if (owner.toString().matches("[A-Z]{2,}") && isUnknown(unit, sought)) unknown.add(owner.toString());
            }
            return super.visitMethodInvocation(node, nothing);
        }

        private void note(Tree type) {
            if (type instanceof ParameterizedTypeTree generic) type = generic.getType();
            if (!(type instanceof IdentifierTree || type instanceof MemberSelectTree)) return;
            boolean isClass = type.toString().matches("(([a-z]\\w*\\.){2,})?[A-Z]\\w*[a-z]\\w*");
            // `java.io.Console` has no static member and no constructor, so a school's class is meant.
            boolean isSchools = type.toString().equals("Console") && !isDeclared("Console");
            if (isSchools || isClass && isUnknown(unit, type)) unknown.add(type.toString());
        }
    }
}
