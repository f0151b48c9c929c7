package grader;

import java.util.*;

/** Turns an exception into plain data. */
final class Failures {
    private Failures() {}

    static Map<String, Object> describe(Throwable thrown, Map<?, ?> origins) {
        Throwable error = thrown;
        for (int depth = 0; depth < 10 && error.getCause() != null; depth++) error = error.getCause();
        List<Object> kinds = new ArrayList<>();
        for (Class<?> kind = error.getClass(); kind != null; kind = kind.getSuperclass()) {
            kinds.add(kind.getSimpleName());
        }
        String text = Objects.toString(error.getMessage(), "");
        String blocked = blocked(kinds, text);
        if (error instanceof OutOfMemoryError && blocked.isEmpty()) kinds.add("MemoryError");
        if (Arrays.toString(error.getStackTrace()).contains("java.util.Scanner.")
                && error.getClass() == NoSuchElementException.class) {
            kinds.add(1, "EOFError");
        }
        List<Object> frames = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            Object file = origins.get(frame.getClassName());
            if (file != null && frames.size() < 40) frames.add(0, List.of(file, frame.getLineNumber()));
        }
        return Map.of(
                "kinds", kinds,
                "text", text.substring(0, Math.min(text.length(), 2000)),
                "frames", frames,
                "blocked", blocked);
    }

    /** Our guess at which protection the error comes from. */
    private static String blocked(List<Object> kinds, String text) {
        if (kinds.contains("SocketException") || kinds.contains("UnknownHostException")) return "network";
        if (kinds.contains("OutOfMemoryError") && text.contains("native thread")) return "processes";
        if (!kinds.contains("IOException")) return "";
        if (text.contains("No space left") || text.contains("File too large")) return "disk";
        if (kinds.contains("AccessDeniedException") || text.contains("Permission denied")) return "file";
        return text.contains("not permitted") ? "action" : "";
    }
}
