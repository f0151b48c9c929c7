package grader;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;

/**
 * Finds maps and sets whose keys may be hashed by identity, as enums are. A JVM hands out such
 * hashes in the order of asking, so the order of the keys depends on all that it has run before.
 */
final class Hashing extends TreePathScanner<Void, Void> {
    private static final int DEEPEST = 4;
    private static final Set<String> KEYED = Set.of("java.util.Map", "java.util.Set");
    private static final Set<String> BY_VALUE = Set.of(
            "java.lang.String", "java.lang.Boolean", "java.lang.Character", "java.lang.Byte",
            "java.lang.Short", "java.lang.Integer", "java.lang.Long", "java.lang.Float",
            "java.lang.Double", "java.math.BigInteger", "java.math.BigDecimal", "java.time.LocalDate");
    private static final Set<String> BY_CONTENT = Set.of(
            "java.util.List", "java.util.ArrayList", "java.util.Set", "java.util.HashSet", "java.util.Map.Entry");

    private final Trees trees;
    private final Types types;
    private boolean isFound;

    private Hashing(JavacTask task) {
        trees = Trees.instance(task);
        types = task.getTypes();
    }

    static boolean mayUseIdentity(JavacTask task, List<CompilationUnitTree> units) {
        Hashing hashing = new Hashing(task);
        for (CompilationUnitTree unit : units) hashing.scan(unit, null);
        return hashing.isFound;
    }

    @Override
    public Void visitNewClass(NewClassTree node, Void nothing) {
        isFound |= holdsSuchKeys(trees.getTypeMirror(getCurrentPath()), 0);
        return super.visitNewClass(node, nothing);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree node, Void nothing) {
        boolean isView = node.getMethodSelect() instanceof MemberSelectTree name
                && name.getIdentifier().contentEquals("entrySet");
        isFound |= !isView && holdsSuchKeys(trees.getTypeMirror(getCurrentPath()), 0);
        return super.visitMethodInvocation(node, nothing);
    }

    /** Looks into type arguments too, as a collector names its map only there. */
    private boolean holdsSuchKeys(TypeMirror type, int depth) {
        if (!(type instanceof DeclaredType declared) || depth > DEEPEST) return false;
        for (TypeMirror each : declared.getTypeArguments()) if (holdsSuchKeys(each, depth + 1)) return true;
        return hasSuchKeys(declared);
    }

    private boolean hasSuchKeys(DeclaredType type) {
        if (KEYED.contains(type.asElement().toString())) {
            return type.getTypeArguments().isEmpty() || !isByValue(type.getTypeArguments().get(0), 0);
        }
        for (TypeMirror each : types.directSupertypes(type)) {
            if (each instanceof DeclaredType parent && hasSuchKeys(parent)) return true;
        }
        return false;
    }

    private boolean isByValue(TypeMirror type, int depth) {
        if (!(type instanceof DeclaredType declared) || depth > DEEPEST) return type.getKind().isPrimitive();
        Element element = declared.asElement();
        if (BY_VALUE.contains(element.toString())) return true;
        List<TypeMirror> parts = new ArrayList<>(declared.getTypeArguments());
        if (!BY_CONTENT.contains(element.toString())) {
            if (!hashesItsFields((TypeElement) element)) return false;
            for (VariableElement field : ElementFilter.fieldsIn(element.getEnclosedElements())) {
                if (!field.getModifiers().contains(Modifier.STATIC)) parts.add(field.asType());
            }
        }
        for (TypeMirror each : parts) if (!isByValue(each, depth + 1)) return false;
        return !parts.isEmpty();
    }

    private boolean hashesItsFields(TypeElement type) {
        if (type.getKind() == ElementKind.RECORD) return true;
        if (trees.getTree(type) == null || !type.getSuperclass().toString().equals("java.lang.Object")) return false;
        for (ExecutableElement each : ElementFilter.methodsIn(type.getEnclosedElements())) {
            if (each.getSimpleName().contentEquals("hashCode") && each.getParameters().isEmpty()) return true;
        }
        return false;
    }
}
