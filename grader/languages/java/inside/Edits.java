package grader;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.*;

/** Changes to one source file, by its trees. No line moves, so errors keep their places. */
final class Edits {
    private final TreeMap<Integer, String> before = new TreeMap<>();
    private final BitSet removed = new BitSet();
    private final CompilationUnitTree unit;
    private final SourcePositions positions;

    Edits(JavacTask task, CompilationUnitTree unit) {
        this.unit = unit;
        this.positions = Trees.instance(task).getSourcePositions();
    }

    int start(Tree tree) {
        return (int) positions.getStartPosition(unit, tree);
    }

    int end(Tree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }

    /** The compiler adds trees of its own, such as the type of a `var`. */
    boolean isWritten(Tree tree) {
        return 0 <= start(tree) && start(tree) < end(tree);
    }

    /** Makes a tree the argument of one of our methods. Outer trees must be wrapped first. */
    void wrap(Tree tree, String method) {
        surround(tree, "grader." + method + "(");
    }

    /** Puts text that opens a bracket before a tree, and closes that after it. */
    void surround(Tree tree, String opening) {
        if (!isWritten(tree)) return;
        insert(start(tree), opening);
        before.merge(end(tree), ")", (later, closing) -> closing + later);
    }

    void insert(int at, String text) {
        before.merge(at, text, String::concat);
    }

    void replace(int start, int end, String text) {
        insert(start, text);
        removed.set(start, end);
    }

    void replace(Tree tree, String text) {
        if (isWritten(tree)) replace(start(tree), end(tree), text);
    }

    String appliedTo(String source) {
        if (before.isEmpty()) return source;
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < source.length(); at++) {
            text.append(before.getOrDefault(at, ""));
            if (!removed.get(at) || source.charAt(at) == '\n') text.append(source.charAt(at));
        }
        return text.toString();
    }
}
