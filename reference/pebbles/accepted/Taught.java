import java.util.ArrayList;
import java.util.HashMap;

/** The taught method: a new list at each blink; for part 2, recursion with a memo. */
public class Taught extends aoc2024 {
    private final HashMap<String, Long> memo = new HashMap<>();

    public Taught() {
        readInput("input/d11i.txt");
        printInput();
    }

    public int partOne() {
        ArrayList<Long> stones = readStones();
        for (int blink = 0; blink < 25; blink++) {
            ArrayList<Long> next = new ArrayList<>();
            for (long stone : stones) {
                next.addAll(change(stone));
            }
            stones = next;
        }
        return stones.size();
    }

    public long partTwo() {
        long total = 0;
        for (long stone : readStones()) {
            total += descendants(stone, 75);
        }
        return total;
    }

    private ArrayList<Long> readStones() {
        ArrayList<Long> stones = new ArrayList<>();
        for (String word : inputLines.get(0).split(" ")) {
            stones.add(Long.parseLong(word));
        }
        return stones;
    }

    private ArrayList<Long> change(long stone) {
        ArrayList<Long> result = new ArrayList<>();
        int digits = String.valueOf(stone).length();
        if (stone == 0) {
            result.add(1L);
        } else if (digits % 2 == 0) {
            // As in the lesson. A double is exact here only because the first stones are short.
            double divisor = Math.pow(10, digits / 2);
            result.add((long) (stone / divisor));
            result.add((long) (stone % divisor));
        } else {
            result.add(stone * 2024);
        }
        return result;
    }

    private long descendants(long stone, int blinks) {
        if (blinks == 0) {
            return 1;
        }
        String key = stone + "," + blinks;
        if (!memo.containsKey(key)) {
            long total = 0;
            for (long next : change(stone)) {
                total += descendants(next, blinks - 1);
            }
            memo.put(key, total);
        }
        return memo.get(key);
    }
}
