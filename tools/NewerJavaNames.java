import com.sun.source.util.JavacTask;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.util.*;
import javax.tools.ToolProvider;

/**
 * Prints grader/languages/java/newer_names.txt. Run it with the newest JDK:
 *
 * <p>java --add-exports jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED tools/NewerJavaNames.java
 */
public class NewerJavaNames {
    private static final int OLDEST = 17;
    private static final List<String> PACKAGES = List.of(
            "java.io", "java.lang", "java.math", "java.nio.file", "java.text", "java.time",
            "java.util", "java.util.concurrent", "java.util.function", "java.util.random",
            "java.util.regex", "java.util.stream");

    public static void main(String[] arguments) {
        System.out.println("# Release, type, and its new members with their number of arguments."
                + " * is the type itself. Made by tools/NewerJavaNames.java.");
        Map<String, Set<String>> seen = names(OLDEST);
        for (int release = OLDEST + 1; release <= Runtime.version().feature(); release++) {
            for (var type : names(release).entrySet()) {
                Set<String> old = seen.computeIfAbsent(type.getKey(), name -> new TreeSet<>());
                Set<String> added = new TreeSet<>(type.getValue());
                added.removeAll(old);
                if (old.addAll(added)) {
                    System.out.println(release + " " + type.getKey() + " " + String.join(" ", added));
                }
            }
        }
    }

    /** A preview needs a flag, so it counts from the release that makes it final. */
    private static boolean isOffered(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC)
                && (((Symbol) element).flags() & Flags.PREVIEW_API) == 0;
    }

    private static Map<String, Set<String>> names(int release) {
        var options = List.of("--release", String.valueOf(release));
        var task = ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, null);
        Elements elements = ((JavacTask) task).getElements();
        Map<String, Set<String>> names = new TreeMap<>();
        for (String path : PACKAGES) {
            var types = elements.getPackageElement(path).getEnclosedElements();
            for (TypeElement type : ElementFilter.typesIn(types)) {
                if (!isOffered(type)) continue;
                var members = names.computeIfAbsent(type.getSimpleName().toString(), n -> new TreeSet<>());
                members.add("*");
                for (Element member : elements.getAllMembers(type)) {
                    if (!isOffered(member)) continue;
                    if (member.getKind() == ElementKind.CONSTRUCTOR) continue;
                    String count = member instanceof ExecutableElement e ? "/" + e.getParameters().size() : "";
                    members.add(member.getSimpleName() + count);
                }
            }
        }
        return names;
    }
}
