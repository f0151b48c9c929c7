package grader;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/** Hands a text input to a program wherever it looks: on standard input, or in any file. */
public final class Feed {
    private static String text;
    private static File caseFile;
    private static String root;
    private static final Set<String> untouched = new HashSet<>();
    static boolean wasRead;

    private Feed() {}

    static void start(String scratch, Map<?, ?> request) throws IOException {
        text = (String) request.get("text");
        String typed = (String) request.get("typed");
        byte[] data = Objects.toString(text, Objects.toString(typed, "")).getBytes(StandardCharsets.UTF_8);
        Keyboard.start(data, typed != null);
        if (!(Boolean) request.get("errors")) System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        wasRead = false;
        if (text == null) return;
        root = new File(scratch).getCanonicalPath() + File.separator;
        caseFile = new File((String) request.get("file")).getAbsoluteFile();
        try (OutputStream file = new FileOutputStream(caseFile)) {
            file.write(data);
        }
        untouched.clear();
        for (Object name : (List<?>) request.get("untouched")) {
            untouched.add(new File((String) name).getCanonicalPath());
        }
    }

    static boolean isOn() {
        return text != null;
    }

    /** Returns whether a file's own contents count, and not the fed text. */
    static boolean leaves(File file) throws IOException {
        return text == null || untouched.contains(file.getCanonicalPath());
    }

    public static ArrayList<String> lines() {
        wasRead = true;
        return new ArrayList<>(text == null ? List.of() : text.lines().toList());
    }

    public static File file(File file) {
        if (text == null || file == null) return file;
        try {
            String path = file.getCanonicalPath();
            // In a self-check, a path from the author's machine exists.
            boolean isOurs = path.startsWith(root);
            boolean isData = file.getName().matches("(?i)[^.]+|.*\\.(txt|in|input|dat|data|csv)")
                    && !path.matches("/(proc|sys|etc|usr|dev)/.*");
            // The worker dates all files back, so a recent one is the program's own.
            boolean written = isOurs && file.lastModified() > 1_100_000_000_000L && !file.getName().equals(caseFile.getName());
            if (untouched.contains(path) || written || file.isDirectory()) return file;
            if (!isOurs && file.exists() && !isData) return file;
        } catch (IOException notANameOnThisSystem) {
            // Then it is a path from the author's machine.
        }
        wasRead = true;
        return caseFile;
    }

    public static Path file(Path path) {
        return file(path.toFile()) == caseFile ? caseFile.toPath() : path;
    }

    public static String named(String name) {
        if (text != null && (name == null || name.equals("/dev/stdin"))) name = caseFile.getPath();
        return file(new File(name)) == caseFile ? caseFile.getPath() : name;
    }
}
