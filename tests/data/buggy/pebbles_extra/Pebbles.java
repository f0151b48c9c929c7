import java.io.BufferedReader;
import java.io.FileReader;

public class Pebbles {
    static long count(long stone, int blink) {
        if (blink <= 25) {
            String s = Long.toString(stone);
            int half = s.length() / 2;
            if (stone == 0) return count(1, blink + 1);
            if (s.length() % 2 == 1) return count(stone * 2024, blink + 1);
            return count(Long.parseLong(s.substring(0, half)), blink + 1)
                    + count(Long.parseLong(s.substring(half)), blink + 1);
        }
        return 1;
    }

    public static void main(String[] args) throws Exception {
        BufferedReader reader = new BufferedReader(new FileReader("input.txt"));
        long total = 0;
        for (String word : reader.readLine().split(" ")) total += count(Long.parseLong(word), 0);
        System.out.println("Part 1: " + total);
    }
}
