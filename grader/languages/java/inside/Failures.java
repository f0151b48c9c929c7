package grader;

import java.util.*;

/** Turns an exception into plain data. */
public final class Failures {
    /** The first error of a run that came from a window or a sound, and that did not end the run. */
    static volatile Throwable lack;

    private Failures() {}

    /** Each `catch` of the student's begins with this, and each thread that fails ends with it. */
    public static void caught(Throwable error) {
        if (lack != null || lacking(error).isEmpty()) return;
        lack = error;
        Runner.OUTPUT.reportLack(lacking(error));
    }

    /** Returns "window" or "sound" if the error comes from the lack of one, or else "". */
    static String lacking(Throwable thrown) {
        Throwable error = thrown;
        for (int depth = 0; depth < 10 && error != null; depth++, error = error.getCause()) {
            // By name, since loading these classes takes time.
            String type = error.getClass().getName();
            if (type.equals("java.awt.HeadlessException") || type.startsWith("java.awt.AWTE")) return "window";
            if (type.startsWith("javax.sound.")) return "sound";
            boolean mayBeLack = error instanceof Error && !(error instanceof VirtualMachineError)
                    || error.getClass() == IllegalArgumentException.class
                    || error.getClass() == RuntimeException.class;
            for (StackTraceElement frame : mayBeLack ? error.getStackTrace() : new StackTraceElement[0]) {
                if (!"java.desktop".equals(frame.getModuleName())) {
                    if (frame.getModuleName() == null) break;
                } else if (frame.getClassName().contains(".sound.")) {
                    return "sound";
                } else if (!(error instanceof IllegalArgumentException)) {
                    return "window";
                }
            }
        }
        return "";
    }

    static Map<String, Object> describe(Throwable thrown, Map<?, ?> origins) {
        Throwable error = thrown;
        for (int depth = 0; depth < 10 && onlyWraps(error); depth++) error = error.getCause();
        List<Object> types = new ArrayList<>();
        for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) {
            types.add(type.getSimpleName());
        }
        String text = Objects.toString(error.getMessage(), "");
        String blocked = lacking(thrown);
        if (blocked.isEmpty()) blocked = blocked(types, text);
        if (error instanceof OutOfMemoryError && blocked.isEmpty()) types.add("MemoryError");
        if (lacksInput(error, text)) types.add(1, "EOFError");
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

    /** Returns whether the cause tells what happened, and not the exception that the author chose. */
    private static boolean onlyWraps(Throwable error) {
        Throwable cause = error.getCause();
        if (cause == null) return false;
        if (!(cause instanceof RuntimeException) || lacksInput(cause, Objects.toString(cause.getMessage(), ""))) {
            return !(error instanceof IllegalArgumentException) || cause instanceof Error || cause instanceof java.io.IOException;
        }
        return error instanceof Error || error.getClass().getName().matches("java\\.(util\\.concurrent|lang\\.reflect)\\..*");
    }

    /** At the end of the input, a Scanner throws, and a reader gives null in place of a line. */
    private static boolean lacksInput(Throwable error, String text) {
        if (error.getClass() == NoSuchElementException.class) {
            return Arrays.toString(error.getStackTrace()).contains("java.util.Scanner.");
        }
        return Keyboard.KEYS.ranDry && (error instanceof NullPointerException && text.startsWith("Cannot invoke \"String.")
                || error instanceof NumberFormatException && text.matches("null|Cannot parse null string.*"));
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
