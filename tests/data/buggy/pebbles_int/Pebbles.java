import java.util.HashMap;

public class Pebbles {
    static int blink(String text, int times) {
        HashMap<Long, Integer> stones = new HashMap<>();
        for (String s : text.trim().split(" ")) stones.merge(Long.valueOf(s), 1, Integer::sum);
        for (int i = 0; i < times; i++) {
            HashMap<Long, Integer> next = new HashMap<>();
            for (long stone : stones.keySet()) {
                int n = stones.get(stone);
                String s = "" + stone;
                if (stone == 0) {
                    next.merge(1L, n, Integer::sum);
                } else if (s.length() % 2 == 0) {
                    next.merge(Long.valueOf(s.substring(0, s.length() / 2)), n, Integer::sum);
                    next.merge(Long.valueOf(s.substring(s.length() / 2)), n, Integer::sum);
                } else {
                    next.merge(stone * 2024, n, Integer::sum);
                }
            }
            stones = next;
        }
        int total = 0;
        for (int n : stones.values()) total += n;
        return total;
    }

    public static int partOne(String text) {
        return blink(text, 25);
    }

    public static int partTwo(String text) {
        return blink(text, 75);
    }
}
