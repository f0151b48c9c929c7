import java.io.*;
import java.nio.file.*;

public class Numbering {
    public static void main(String[] args) throws IOException {
        try (PrintWriter numbered = new PrintWriter("numbered.txt")) {
            int number = 1;
            for (String line : Files.readAllLines(Path.of("poem.txt"))) numbered.println(number++ + ": " + line);
        }
    }
}
