import java.nio.file.*;
import java.util.*;

// Tag 6 von Lukas, nur Teil 1
public class Main
{
    public static void main(String[] args) throws Exception
    {
        List<String> karte = Files.readAllLines(Paths.get("karte.txt"));
        int h = karte.size(), b = karte.get(0).length();
        int start = String.join("", karte).indexOf('^');
        int x = start % b, y = start / b, dx = 0, dy = -1;
        HashSet<Integer> felder = new HashSet<>();
        while (x + dx >= 0 && y + dy >= 0 && x + dx < b && y + dy < h) {
            if (karte.get(y + dy).charAt(x + dx) == '#') {
                int alt = dx;
                dx = -dy;
                dy = alt;
            } else {
                x += dx;
                y += dy;
                felder.add(y * b + x); // das neue Feld zählen
            }
        }
        System.out.println("Teil 1: " + felder.size());
    }
}
