import java.util.ArrayList;

/**
 * Lösung für Tag 11. Teil 2 ist noch nicht fertig.
 *
 * @author Mia
 */
public class Day11 extends aoc2024
{
    public Day11()
    {
        readInput("d11e");
        printInput();
    }

    public int partOne()
    {
        ArrayList<Long> steine = new ArrayList<Long>();
        for (String s : inputLines.get(0).split(" ")) steine.add(Long.parseLong(s));
        for (int i = 0; i < 25; i++) {
            ArrayList<Long> neu = new ArrayList<Long>();
            for (long stein : steine) {
                int laenge = ("" + stein).length();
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
        return steine.size();
    }

    public long partTwo()
    {
        // Die Liste wird zu groß, ich müsste das rekursiv machen.
        long summe = 0;
        for (String s : inputLines.get(0).split(" ")) {
            summe += zaehle(Long.parseLong(s), 75);
        }
        return summe;
    }
}
