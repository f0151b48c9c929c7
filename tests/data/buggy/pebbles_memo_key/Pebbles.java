import java.util.HashMap;
import java.util.Map;

public class Pebbles {
    static long zaehle(long stein, int rest, Map<String, Long> memo) {
        if (rest == 0) return 1;
        String key = "" + stein + rest;
        if (memo.containsKey(key)) return memo.get(key);
        String s = String.valueOf(stein);
        long wert;
        if (stein == 0) {
            wert = zaehle(1, rest - 1, memo);
        } else if (s.length() % 2 == 0) {
            wert = zaehle(Long.parseLong(s.substring(0, s.length() / 2)), rest - 1, memo)
                    + zaehle(Long.parseLong(s.substring(s.length() / 2)), rest - 1, memo);
        } else {
            wert = zaehle(stein * 2024, rest - 1, memo);
        }
        memo.put(key, wert);
        return wert;
    }

    public static long partTwo(String text) {
        Map<String, Long> memo = new HashMap<>();
        long summe = 0;
        for (String wort : text.trim().split(" ")) summe += zaehle(Long.parseLong(wort), 75, memo);
        return summe;
    }
}
