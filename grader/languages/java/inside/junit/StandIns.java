package grader;

import static javax.lang.model.element.Modifier.*;

import com.sun.source.util.JavacTask;
import java.util.*;
import java.util.stream.Collectors;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;

/** Writes the reference's shape: its types, with no private member, and with bodies that only ask the bridge. */
final class StandIns {
    /** Three, so that no call of a test's with `null` becomes ambiguous. */
    private static final String BLANKS = "grader.Bridge.Blank a, grader.Bridge.Blank b, grader.Bridge.Blank c";
    private static final String NO_BLANKS = "(grader.Bridge.Blank) null, (grader.Bridge.Blank) null, (grader.Bridge.Blank) null";
    private static final Set<String> ROOTS = Set.of("java.lang.Object", "java.lang.Enum", "java.lang.Record", "java.lang.Throwable");
    private static final Set<Modifier> KEPT = Set.of(PUBLIC, PROTECTED, PRIVATE, STATIC);

    private final Elements elements;
    private final Types types;
    private final List<TypeElement> tops;
    private final List<Object> names = new ArrayList<>();
    private StringBuilder out;

    private StandIns(JavacTask task, List<TypeElement> tops) {
        elements = task.getElements();
        types = task.getTypes();
        this.tops = tops;
    }

    /** Returns the stand-ins' sources by file, and the binary names of the types that tests can name. */
    static Map<String, Object> shape(JavacTask task, List<TypeElement> tops) {
        StandIns writer = new StandIns(task, tops);
        Map<String, Object> sources = new TreeMap<>();
        for (TypeElement top : tops) {
            PackageElement home = writer.elements.getPackageOf(top);
            writer.out = new StringBuilder(home.isUnnamed() ? "" : "package " + home.getQualifiedName() + ";\n");
            writer.type(top, false);
            sources.put(top.getQualifiedName() + ".stand-in", writer.out.toString());
        }
        return Map.of("sources", sources, "types", writer.names);
    }

    /** Returns the name of the inner class for objects whose nearest known class is abstract. */
    static String concrete(CharSequence name) {
        return "Some" + name + "$";
    }

    private void type(TypeElement type, boolean isInPrivate) {
        boolean isPrivate = isInPrivate || type.getModifiers().contains(PRIVATE);
        boolean isInterface = type.getKind().isInterface(), isEnum = type.getKind() == ElementKind.ENUM;
        boolean isAbstract = !isInterface && !isEnum && (isPrivate || type.getModifiers().contains(ABSTRACT));
        if (!isPrivate) names.add(elements.getBinaryName(type).toString());
        out.append(modifiers(type)).append(isAbstract ? "abstract " : "").append(isInterface ? "interface " : isEnum ? "enum " : "class ");
        out.append(type.getSimpleName()).append(variables(type.getTypeParameters()));
        if (type.getKind() == ElementKind.CLASS) out.append(" extends ").append(type.getSuperclass());
        if (!isPrivate || isInterface) out.append(joined(isInterface ? " extends " : " implements ", type.getInterfaces(), ""));
        out.append(" {\n");
        if (isEnum && isPrivate) out.append(";\n");
        else if (isEnum) enumeration(type);
        else if (!isInterface) constructors(type, isPrivate);
        if (!isPrivate) members(type);
        if (isAbstract && !isPrivate) {
            boolean isInner = type.getNestingKind().isNested() && !type.getModifiers().contains(STATIC);
            out.append("private %s class %s extends %s { %2$s() { super(%s); } }\n"
                    .formatted(isInner ? "" : "static", concrete(type.getSimpleName()), type.getSimpleName(), NO_BLANKS));
        }
        for (TypeElement each : ElementFilter.typesIn(type.getEnclosedElements())) type(each, isPrivate);
        out.append("}\n");
    }

    /** What Java itself gives to an enum would tell of the reference's. TestEdits leads the tests to these. */
    private void enumeration(TypeElement type) {
        var constants = type.getEnclosedElements().stream().filter(each -> each.getKind() == ElementKind.ENUM_CONSTANT);
        out.append(joined("", constants.map(Element::getSimpleName).toList(), "")).append(";\n").append("""
                public static %1$s[] values$() { return (%1$s[]) grader.Bridge.call(%1$s.class, null, "call", "values", "", %1$s[].class, new java.lang.Object[0]); }
                public static %1$s valueOf$(java.lang.String a) { return (%1$s) grader.Bridge.call(%1$s.class, null, "call", "valueOf", "String", %1$s.class, new java.lang.Object[] {a}); }
                public int ordinal$() { return (int) grader.Bridge.call(%1$s.class, this, "call", "ordinal", "", int.class, new java.lang.Object[0]); }
                public int compareTo$(%1$s a) { return ordinal$() - a.ordinal$(); }
                """.formatted(type.getQualifiedName()));
    }

    private void constructors(TypeElement type, boolean isPrivate) {
        TypeElement base = (TypeElement) types.asElement(type.getSuperclass());
        String arguments = isOwn(base) ? NO_BLANKS : type.getKind() == ElementKind.RECORD ? "" : anyArguments(base);
        out.append("protected %s(%s) { super(%s); }\n".formatted(type.getSimpleName(), BLANKS, arguments));
        for (ExecutableElement each : ElementFilter.constructorsIn(type.getEnclosedElements())) {
            if (isPrivate || each.getModifiers().contains(PRIVATE)) continue;
            ExecutableType shape = (ExecutableType) each.asType();
            boolean isInner = type.getNestingKind().isNested() && !type.getModifiers().contains(STATIC);
            out.append(modifiers(each)).append(variables(each.getTypeParameters())).append(type.getSimpleName()).append(parameters(each, shape));
            out.append(" { this(%s); grader.Bridge.construct(%s.class, this, \"%s\", %s); }\n".formatted(
                    NO_BLANKS, type.getQualifiedName(), signature(shape), arguments(isInner ? type.getEnclosingElement() + ".this" : null, shape)));
        }
    }

    /** Returns what satisfies the shortest constructor of a class of the library. */
    private String anyArguments(TypeElement base) {
        return ElementFilter.constructorsIn(base.getEnclosedElements()).stream()
                .filter(each -> each.getModifiers().contains(PUBLIC) || each.getModifiers().contains(PROTECTED))
                .min(Comparator.comparing(each -> each.getParameters().size()))
                .map(each -> joined("", each.getParameters().stream().map(p -> nothing(types.erasure(p.asType()))).toList(), ""))
                .orElse("");
    }

    private void members(TypeElement type) {
        for (VariableElement each : ElementFilter.fieldsIn(type.getEnclosedElements())) {
            if (!each.getModifiers().contains(PRIVATE)) field(type, each);
        }
        boolean isInterface = type.getKind().isInterface(), isEnum = type.getKind() == ElementKind.ENUM;
        boolean isException = types.isSubtype(types.erasure(type.asType()), elements.getTypeElement("java.lang.Throwable").asType());
        Set<String> done = new HashSet<>(isEnum ? Set.of("values()", "valueOf(String)") : Set.of());
        if (isException) {
            out.append("public java.lang.String getMessage() { return grader.Bridge.message(this); }\n");
            done.addAll(Set.of("getMessage()", "getCause()", "fillInStackTrace()", "hashCode()", "equals(Object)"));
        }
        for (TypeElement owner : isInterface ? List.of(type) : lineage(type)) {
            for (ExecutableElement each : ElementFilter.methodsIn(owner.getEnclosedElements())) {
                Set<Modifier> its = each.getModifiers();
                if (its.contains(PRIVATE) || owner != type && its.contains(STATIC)) continue;
                ExecutableType shape = (ExecutableType) types.asMemberOf((DeclaredType) type.asType(), each);
                String name = each.getSimpleName().toString();
                if (!done.add(name + "(" + signature(shape) + ")") || name.equals("finalize")) continue;
                boolean isInherited = ROOTS.contains(owner.toString()) ? !isException && name.matches("equals|hashCode|toString")
                        : owner.getKind().isInterface() ? its.contains(ABSTRACT) && !hasDefault(type, each)
                        : its.contains(PUBLIC) && !isException && (!isOwn(owner) || owner.getModifiers().contains(PRIVATE));
                if (owner == type || isInherited && !its.contains(FINAL)) method(type, each, shape);
            }
        }
    }

    private boolean hasDefault(TypeElement type, ExecutableElement method) {
        return ElementFilter.methodsIn(elements.getAllMembers(type)).stream()
                .anyMatch(each -> each.isDefault() && elements.overrides(each, method, type));
    }

    private void method(TypeElement type, ExecutableElement method, ExecutableType shape) {
        boolean isInterface = type.getKind().isInterface();
        List<Element> generics = shape.getTypeVariables().stream().map(TypeVariable::asElement).toList();
        out.append(modifiers(method)).append(isInterface && method.isDefault() ? "default " : "").append(variables(generics));
        out.append(shape.getReturnType()).append(' ').append(method.getSimpleName()).append(parameters(method, shape));
        if (isInterface && method.getModifiers().contains(ABSTRACT)) out.append(";\n");
        else body(type, method, "call", signature(shape), shape.getReturnType(), arguments(null, shape));
    }

    /** The field itself serves only javac. TestEdits leads the tests to the two methods. */
    private void field(TypeElement type, VariableElement field) {
        Object constant = field.getConstantValue();
        TypeMirror shape = field.asType();
        String start = modifiers(field), name = field.getSimpleName().toString();
        if (field.getKind() == ElementKind.FIELD) {
            String value = constant == null ? nothing(shape) : elements.getConstantExpression(constant);
            out.append("%s%s%s %s = %s;\n".formatted(start, constant == null ? "" : "final ", shape, name, value));
        }
        out.append("%s%s get$%s()".formatted(start, shape, name));
        body(type, field, "get", "", shape, "new java.lang.Object[0]");
        if (field.getModifiers().contains(FINAL)) return;
        out.append("%svoid set$%s(%s a0)".formatted(start, name, shape));
        body(type, field, "set", "", types.getNoType(TypeKind.VOID), "new java.lang.Object[] {a0}");
    }

    private void body(TypeElement type, Element member, String verb, String signature, TypeMirror returned, String arguments) {
        boolean isVoid = returned.getKind() == TypeKind.VOID;
        out.append(" { %sgrader.Bridge.call(%s.class, %s, \"%s\", \"%s\", \"%s\", %s.class, %s); }\n".formatted(
                isVoid ? "" : "return (" + returned + ") ", type.getQualifiedName(), member.getModifiers().contains(STATIC) ? "null" : "this",
                verb, member.getSimpleName(), signature, isVoid ? "void" : types.erasure(returned), arguments));
    }

    private List<TypeElement> lineage(TypeElement type) {
        List<TypeElement> found = new ArrayList<>();
        for (TypeElement each = type; each != null; each = (TypeElement) types.asElement(each.getSuperclass())) found.add(each);
        for (int i = 0; i < found.size(); i++) {
            for (TypeMirror each : found.get(i).getInterfaces()) found.add((TypeElement) types.asElement(each));
        }
        return found;
    }

    private boolean isOwn(Element type) {
        return type != null && (tops.contains(type) || isOwn(type.getEnclosingElement()));
    }

    private static String parameters(ExecutableElement member, ExecutableType shape) {
        List<String> all = new ArrayList<>();
        for (TypeMirror each : shape.getParameterTypes()) {
            boolean isRest = member.isVarArgs() && all.size() == shape.getParameterTypes().size() - 1;
            all.add((isRest ? ((ArrayType) each).getComponentType() + "..." : each.toString().replace("...", "[]")) + " a" + all.size());
        }
        return "(" + String.join(", ", all) + ")" + joined(" throws ", shape.getThrownTypes(), "");
    }

    private static String arguments(String outer, ExecutableType shape) {
        List<String> all = new ArrayList<>(outer == null ? List.of() : List.of(outer));
        for (int i = 0; i < shape.getParameterTypes().size(); i++) all.add("a" + i);
        return "new java.lang.Object[] {" + String.join(", ", all) + "}";
    }

    /** As `Members.signature` writes it. */
    private String signature(ExecutableType shape) {
        return shape.getParameterTypes().stream()
                .map(each -> types.erasure(each).toString().replace("...", "[]").replaceAll(".*\\.", ""))
                .collect(Collectors.joining(","));
    }

    private static String variables(List<? extends Element> variables) {
        return joined("<", variables.stream().map(each -> each.getSimpleName() + " extends "
                + ((TypeParameterElement) each).getBounds().stream().map(Object::toString).collect(Collectors.joining(" & "))).toList(), "> ");
    }

    private static String modifiers(Element element) {
        return element.getModifiers().stream().filter(KEPT::contains).map(each -> each + " ").collect(Collectors.joining());
    }

    private static String nothing(TypeMirror type) {
        return type.getKind() == TypeKind.BOOLEAN ? "false" : "(" + type + ") " + (type.getKind().isPrimitive() ? "0" : "null");
    }

    private static String joined(String before, List<?> items, String after) {
        return items.isEmpty() ? "" : items.stream().map(Object::toString).collect(Collectors.joining(", ", before, after));
    }
}
