package grader;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;

/** Leads to the solution whatever a test would otherwise learn from a stand-in: fields, enums and types. */
final class TestEdits extends TreePathScanner<Void, Void> {
    private static final String REFLECTING = "get(Declared.*|Methods?|Fields?|Constructors?|Classes|Modifiers|Superclass|Interfaces"
            + "|Generic.*|.*Annotation.*|RecordComponents|EnumConstants|TypeParameters|PermittedSubclasses)"
            + "|is(Interface|Enum|Record|Sealed|AssignableFrom|AnnotationPresent)";
    private static final String BY_FIELDS = ".*(Recursive|FieldByField|ComparingOnlyGivenFields|Ignoring(Given|Null)Fields|NullFieldsOr).*";

    private final JavacTask task;
    private final Trees trees;
    private final Edits edits;
    private final List<?> shaped;

    private TestEdits(JavacTask task, CompilationUnitTree unit, List<?> shaped) {
        this.task = task;
        this.shaped = shaped;
        trees = Trees.instance(task);
        edits = new Edits(task, unit);
    }

    static Edits edits(JavacTask task, CompilationUnitTree unit, List<?> shaped) {
        TestEdits scanner = new TestEdits(task, unit, shaped);
        scanner.scan(unit, null);
        return scanner.edits;
    }

    @Override
    public Void visitImport(ImportTree node, Void nothing) {
        return null;
    }

    @Override
    public Void visitAnnotation(AnnotationTree node, Void nothing) {
        if (!(getCurrentPath().getParentPath().getParentPath().getLeaf() instanceof MethodTree method)) return null;
        for (ExpressionTree each : node.getArguments()) { // As in @Test(expected = Empty.class).
            if (each instanceof AssignmentTree given && given.getExpression() instanceof MemberSelectTree literal
                    && isShapedLiteral(literal) && method.getBody() != null && method.getReturnType() != null) {
                edits.insert(edits.start(method.getBody()) + 1, "grader.Bridge.asked(" + literal + ", null);");
            }
        }
        return null;
    }

    @Override
    public Void visitCase(CaseTree node, Void nothing) {
        return node.getBody() == null ? scan(node.getStatements(), null) : scan(node.getBody(), null);
    }

    @Override
    public Void visitInstanceOf(InstanceOfTree node, Void nothing) {
        TypeMirror type = node.getType() == null ? null : trees.getTypeMirror(below(node.getType()));
        if (type instanceof DeclaredType declared) {
            edits.surround(node.getExpression(), "grader.Bridge.asked(" + declared.asElement() + ".class, ");
        }
        return super.visitInstanceOf(node, nothing);
    }

    @Override
    public Void visitIdentifier(IdentifierTree node, Void nothing) {
        if (element() instanceof VariableElement field && isShapedField(field)) leadField(node, field);
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree node, Void nothing) {
        if (node.getIdentifier().contentEquals("class")) {
            boolean isClass = trees.getTypeMirror(below(node.getExpression())) instanceof DeclaredType;
            if (isClass) edits.surround(node, "grader.Bridge.asked(" + node + ", ");
            return null;
        }
        if (element() instanceof VariableElement field && isShapedField(field) && leadField(node, field)) return null;
        if (element() instanceof ExecutableElement method) leadMethod(node, node.getExpression(), method);
        return super.visitMemberSelect(node, nothing);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree node, Void nothing) {
        if (element() instanceof ExecutableElement method && isOfEnum(node.getQualifierExpression(), method)) {
            edits.replace(edits.end(node) - 1, edits.end(node), lastLetter(method) + "$");
        }
        return super.visitMemberReference(node, nothing);
    }

    private void leadMethod(Tree node, ExpressionTree receiver, ExecutableElement method) {
        String owner = method.getEnclosingElement().toString(), name = method.getSimpleName().toString();
        if (isOfEnum(receiver, method)) {
            edits.replace(edits.end(node) - 1, edits.end(node), lastLetter(method) + "$");
        } else if (owner.equals("java.lang.Class") && name.matches(REFLECTING)) {
            edits.surround(receiver, "grader.Bridge.inspected(");
        } else if (owner.startsWith("org.assertj.") && !method.getModifiers().contains(Modifier.STATIC)
                && (name.matches(BY_FIELDS) || owner.endsWith(".AbstractClassAssert"))) {
            edits.surround(receiver, "grader.Bridge.refused(\"reflection, by " + name + "\", ");
        }
    }

    private boolean isOfEnum(ExpressionTree receiver, ExecutableElement method) {
        Element type = task.getTypes().asElement(trees.getTypeMirror(below(receiver)));
        return type != null && type.getKind() == ElementKind.ENUM && isShaped(type)
                && method.toString().matches("values\\(\\)|ordinal\\(\\)|valueOf\\(java.lang.String\\)|compareTo\\(E\\)");
    }

    private static char lastLetter(Element element) {
        return element.getSimpleName().charAt(element.getSimpleName().length() - 1);
    }

    /** Returns whether the whole tree was replaced. */
    private boolean leadField(ExpressionTree node, VariableElement field) {
        if (!edits.isWritten(node)) return true;
        Tree outer = getCurrentPath().getParentPath().getLeaf();
        String name = field.getSimpleName().toString(), owner = field.getEnclosingElement().toString();
        if (outer instanceof CompoundAssignmentTree changed && changed.getVariable() == node
                || outer instanceof UnaryTree && outer.getKind().name().endsWith("CREMENT")) {
            edits.replace(node, "grader.Bridge.refused(\"a change of the field %s in place\", (%s) null).%1$s".formatted(name, owner));
            return true;
        }
        boolean isStatic = field.getModifiers().contains(Modifier.STATIC);
        int start = isStatic ? edits.start(node) : edits.end(node) - name.length();
        // In a cast, no variable can hide the name of the owner's package.
        String before = !isStatic ? "" : field.getEnclosingElement().getKind().isInterface() ? owner + "." : "((" + owner + ") null).";
        if (outer instanceof AssignmentTree set && set.getVariable() == node) {
            boolean isSmall = field.asType().toString().matches("byte|short|char");
            edits.replace(start, edits.start(set.getExpression()), before + "set$" + name + (isSmall ? "((" + field.asType() + ") (" : "(("));
            edits.insert(edits.end(set), "))");
        } else {
            edits.replace(start, edits.end(node), before + "get$" + name + "()");
        }
        return isStatic;
    }

    private boolean isShapedLiteral(MemberSelectTree literal) {
        return literal.getIdentifier().contentEquals("class") && trees.getTypeMirror(below(literal.getExpression())) instanceof DeclaredType;
    }

    private boolean isShapedField(VariableElement variable) {
        return variable.getKind().isField() && isShaped(variable.getEnclosingElement()) && !variable.toString().matches("this|super");
    }

    private boolean isShaped(Element element) {
        return element instanceof TypeElement type && shaped.contains(task.getElements().getBinaryName(type).toString());
    }

    private Element element() {
        return trees.getElement(getCurrentPath());
    }

    private TreePath below(Tree tree) {
        return new TreePath(getCurrentPath(), tree);
    }
}
