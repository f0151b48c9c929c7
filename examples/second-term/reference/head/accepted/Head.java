import java.nio.file.*;

public class Head {
    public static void main(String[] args) throws Exception {
        if (args.length != 2) System.exit(2);
        if (!Files.exists(Path.of(args[1]))) System.exit(1);
        Files.lines(Path.of(args[1])).limit(Integer.parseInt(args[0])).forEach(System.out::println);
    }
}
