package grader;

import java.util.*;

/** Turns an exception into plain data. */
final class Failures {
    private Failures() {}

    static Map<String, Object> describe(Throwable thrown, Map<?, ?> origins) {
        Throwable error = thrown;
        for (int depth = 0; depth < 10 && error.getCause() != null; depth++) error = error.getCause();
        List<Object> types = new ArrayList<>();
        for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) {
            types.add(type.getSimpleName());
        }
        String text = Objects.toString(error.getMessage(), "");
        String blocked = blocked(types, text);
        if (error instanceof OutOfMemoryError && blocked.isEmpty()) types.add("MemoryError");
        if (Arrays.toString(error.getStackTrace()).contains("java.util.Scanner.")
                && error.getClass() == NoSuchElementException.class) {
            types.add(1, "EOFError");
        }
        List<Object> frames = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            Object file = origins.get(frame.getClassName());
            if (file != null && frames.size() < 40) frames.add(0, List.of(file, frame.getLineNumber()));
        }
        return Map.of(
                "kinds", types,
                "text", text.substring(0, Math.min(text.length(), 2000)),
                "frames", frames,
                "blocked", blocked);
    }

    /** Our guess at which protection the error comes from. */
    private static String blocked(List<Object> types, String text) {
        if (types.contains("SocketException") || types.contains("UnknownHostException")) return "network";
        if (types.contains("OutOfMemoryError") && text.contains("native thread")) return "processes";
        if (!types.contains("IOException")) return "";
        if (text.contains("No space left") || text.contains("File too large")) return "disk";
        if (types.contains("AccessDeniedException") || text.contains("Permission denied")) return "file";
        return text.contains("not permitted") ? "action" : "";
    }
}
