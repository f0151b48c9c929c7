package grader;

import java.io.*;
import java.net.URL;
import java.nio.file.*;
import java.util.*;

/** Finds a file by a name that works on the author's computer: on Windows, and from an IDE. */
public final class Disk {
    private static final Set<String> SOURCE_FOLDERS = Set.of("src", "resources");
    private static File root;
    private static Map<?, ?> request;
    static volatile boolean wasLenient;

    private Disk() {}

    static void start(String scratch, Map<?, ?> run) {
        root = new File(scratch);
        request = run;
        wasLenient = false;
    }

    /** For a name that is opened at once. */
    public static String opened(String name) {
        return found(name, true);
    }

    public static File opened(File file) {
        return new File(opened(file.getPath()));
    }

    public static Path opened(Path path) {
        return path.getFileSystem() == FileSystems.getDefault() ? Path.of(opened(path.toString())) : path;
    }

    private static String found(String name, boolean isOpened) {
        if (name == null || name.isEmpty()) return name;
        try {
            File meant = meant(name, isOpened);
            if (meant != null) noteNamesake(meant);
            if (meant == null || isSame(meant, new File(name)) || isStated(name)) return name;
            if (Feed.isOn() && meant.isDirectory()) return name; // It may be the name of the input.
            if (Feed.leaves(meant)) wasLenient = true;
            return meant.getPath();
        } catch (IOException notANameOnThisSystem) {
            return name;
        }
    }

    public static File found(File file) {
        String name = found(file.getPath(), false);
        return name.equals(file.getPath()) ? file : new File(name);
    }

    public static Path found(Path path) {
        if (path.getFileSystem() != FileSystems.getDefault()) return path;
        String name = found(path.toString(), false);
        return name.equals(path.toString()) ? path : Path.of(name);
    }

    /** A resource may lie beside the class, at the top of the sources, or in Maven's `resources`. */
    public static URL resource(String name) {
        try {
            List<String> parts = parts(name);
            File file = name.startsWith("META-INF") ? new File(name) : byItsEnd(parts);
            if (file == null) file = fromAbove(parts);
            if (file == null) file = fromAbove(parts("resources/" + name));
            if (file == null) file = new File(name);
            boolean isLookUp = name.startsWith("META-INF") || name.endsWith(".properties");
            if (!isLookUp) file = Feed.file(file);
            return file.exists() ? file.toURI().toURL() : null;
        } catch (IOException error) {
            return null;
        }
    }

    public static InputStream resourceAsStream(String name) {
        return Thread.currentThread().getContextClassLoader().getResourceAsStream(name);
    }

    /** A path that the case itself types or passes is meant as it stands. */
    private static boolean isStated(String name) {
        for (Object call : (List<?>) request.get("calls")) {
            if (((List<?>) ((List<?>) call).get(1)).contains(name)) return true;
        }
        return request.get("typed") instanceof String typed && ("\n" + typed + "\n").contains("\n" + name + "\n");
    }

    /** Reports it if the program takes its own copy of a file that the case gives. */
    private static void noteNamesake(File file) throws IOException {
        boolean isCopy = false;
        for (Object each : (List<?>) request.get("given")) {
            File given = new File((String) each);
            if (!given.getName().equalsIgnoreCase(file.getName())) continue;
            if (isSame(given, file)) return;
            isCopy = file.isFile();
        }
        if (isCopy) Runner.OUTPUT.reportLack("copy");
    }

    private static boolean isSame(File one, File other) throws IOException {
        return one.getCanonicalPath().equals(other.getCanonicalPath());
    }

    /** Returns the file that a name stands for, or null if it stands for itself. */
    private static File meant(String name, boolean isOpened) {
        String here = new File("").getAbsolutePath() + File.separator;
        String path = name.replace('\\', '/');
        if (path.startsWith(here.replace('\\', '/'))) path = path.substring(here.length());
        List<String> parts = parts(path);
        if (parts.isEmpty()) return null;
        boolean isAbsolute = path.startsWith("/") || path.length() > 2 && path.startsWith(":/", 1);
        File plain = new File(path);
        boolean isLiteral = (Boolean) request.get("literal");
        if (isAbsolute && plain.isAbsolute() && (isLiteral || plain.getParentFile().exists())) return plain;
        if (isLiteral) return isAbsolute ? null : existing(null, parts);
        // The case's files lie beside the entry, and win over the author's own copies.
        boolean isElsewhere = isAbsolute || passesSources(parts);
        // The working folder was another one, or the folders at the path's start exist only at home.
        boolean isAstray = parts.get(0).equals("..") || parts.size() > 1 && existing(null, parts.subList(0, 1)) == null;
        // Until it opens the file, the program may still make those folders.
        File file = toWrite(parts, isElsewhere || isAstray && isOpened);
        if (file == null && !isAbsolute) file = existing(null, parts);
        if (file == null && isElsewhere) file = byItsEnd(parts);
        if (file == null && !isAbsolute) file = fromAbove(parts);
        if (file == null && isAstray && byItsEnd(parts) != null && byItsEnd(parts).isFile()) file = byItsEnd(parts);
        return file != null ? file : yetToBeMade(parts, isAbsolute, isElsewhere);
    }

    private static File yetToBeMade(List<String> parts, boolean isAbsolute, boolean isElsewhere) {
        String last = parts.get(parts.size() - 1);
        File folder = isAbsolute ? null : existing(null, parts.subList(0, parts.size() - 1));
        if (folder != null) return new File(folder, last);
        // The name of a folder stays, so that the files in it are still known to be elsewhere.
        if (isElsewhere && last.contains(".")) return new File(last);
        return isAbsolute ? null : new File(String.join("/", parts));
    }

    private static boolean passesSources(List<String> parts) {
        for (String folder : parts.subList(0, parts.size() - 1)) {
            if (SOURCE_FOLDERS.contains(folder.toLowerCase(Locale.ROOT))) return true;
        }
        return false;
    }

    private static File toWrite(List<String> parts, boolean isElsewhere) {
        String path = String.join("/", parts).toLowerCase(Locale.ROOT);
        for (Object each : (List<?>) request.get("written")) {
            String wanted = ((String) each).toLowerCase(Locale.ROOT);
            if (path.equals(wanted) || isElsewhere && path.endsWith("/" + wanted)) return new File((String) each);
        }
        return null;
    }

    /** Returns the file in the working directory that the longest end of a path names. */
    private static File byItsEnd(List<String> parts) {
        for (int start = 0; start < parts.size(); start++) {
            File file = existing(null, parts.subList(start, parts.size()));
            if (file != null && (file.isFile() || !parts.get(start).equals(".."))) return file;
        }
        return null;
    }

    /** An IDE runs a program in the project's folder, which may be any that lies above the entry. */
    private static File fromAbove(List<String> parts) {
        File folder = new File("").getAbsoluteFile().getParentFile();
        for (; folder != null && folder.toPath().startsWith(root.toPath()); folder = folder.getParentFile()) {
            File file = existing(folder, parts);
            if (file != null) return file;
        }
        return null;
    }

    /** Returns what a path names in any case, or null. A null folder is the working directory. */
    private static File existing(File folder, List<String> parts) {
        for (String part : parts) {
            File next = new File(folder, part);
            String[] names = next.exists() ? null : (folder == null ? new File(".") : folder).list();
            if (names != null) {
                Arrays.sort(names);
                for (String name : names) if (name.equalsIgnoreCase(part)) next = new File(folder, name);
            }
            if (!next.exists()) return null;
            folder = next;
        }
        return folder;
    }

    private static List<String> parts(String path) {
        List<String> parts = new ArrayList<>();
        for (String part : path.replace('\\', '/').split("/")) {
            if (!part.isEmpty() && !part.equals(".")) parts.add(part);
        }
        return parts;
    }
}
