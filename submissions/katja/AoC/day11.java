import java.util.HashMap;

/**
 * Tag 11: Steine zählen.
 *
 * @author Katja
 */
public class day11 extends aoc2024
{
    HashMap<String, Long> gemerkt = new HashMap<String, Long>();

    public day11()
    {
        inputFile = "input/d11i.txt";
        readInput(inputFile);
        printInput();
    }

    private long zaehle(long stein, int n)
    {
        if (n == 0) return 1;
        String schluessel = stein + "/" + n;
        if (gemerkt.containsKey(schluessel)) return gemerkt.get(schluessel);
        String s = "" + stein;
        long anzahl;
        if (stein == 0) {
            anzahl = zaehle(1, n - 1);
        } else if (s.length() % 2 == 0) {
            // linke und rechte Hälfte
            anzahl = zaehle(Long.parseLong(s.substring(0, s.length() / 2)), n - 1)
                + zaehle(Long.parseLong(s.substring(s.length() / 2)), n - 1);
        } else {
            anzahl = zaehle(stein * 2024, n - 1);
        }
        gemerkt.put(schluessel, anzahl);
        return anzahl;
    }

    private void blinzle(int n)
    {
        long summe = 0;
        for (String s : inputLines.get(0).split(" ")) {
            summe += zaehle(Long.parseLong(s), n);
        }
        System.out.println("Nach " + n + " Mal Blinzeln: " + summe + " Steine");
    }

    public void partOne()
    {
        blinzle(25);
    }

    public void partTwo()
    {
        blinzle(75);
    }
}
