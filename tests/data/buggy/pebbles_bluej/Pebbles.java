import java.util.ArrayList;

public class Pebbles extends aoc2024 {
    public Pebbles() {
        readInput("input/d11i.txt");
    }

    public int partOne() {
        int summe = 0;
        for (char c : inputLines.get(0).toCharArray()) {
            if (c == ' ') continue;
            ArrayList<Long> steine = new ArrayList<>();
            steine.add((long) (c - '0'));
            for (int i = 0; i < 25; i++) {
                ArrayList<Long> neu = new ArrayList<>();
                for (long stein : steine) {
                    int laenge = String.valueOf(stein).length();
                    if (stein == 0) {
                        neu.add(1L);
                    } else if (laenge % 2 == 0) {
                        long teiler = (long) Math.pow(10, laenge / 2);
                        neu.add(stein / teiler);
                        neu.add(stein % teiler);
                    } else {
                        neu.add(stein * 2024);
                    }
                }
                steine = neu;
            }
            summe += steine.size();
        }
        return summe;
    }
}
