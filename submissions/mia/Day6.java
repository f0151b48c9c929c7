/**
 * Lösung für Tag 6.
 *
 * @author Mia
 */
public class Day6 extends aoc2024
{
    public Day6()
    {
        readInput("d6e");
        printInput();
    }

    public int partOne()
    {
        char[][] karte = new char[inputLines.size()][];
        int zeile = 0, spalte = 0;
        for (int i = 0; i < karte.length; i++) {
            karte[i] = inputLines.get(i).toCharArray();
            if (inputLines.get(i).indexOf('^') >= 0) {
                zeile = i;
                spalte = inputLines.get(i).indexOf('^');
            }
        }
        int richtung = 0; // 0 = oben, dann im Uhrzeigersinn
        int zaehler = 0;
        while (true) {
            if (karte[zeile][spalte] != 'X') zaehler++;
            karte[zeile][spalte] = 'X';
            int z = zeile, s = spalte;
            if (richtung == 0) z--;
            if (richtung == 1) s++;
            if (richtung == 2) z++;
            if (richtung == 3) s--;
            // Ist sie draußen?
            if (z < 0 || s < 0 || z == karte.length || s == karte[0].length) return zaehler;
            if (karte[z][s] == '#') {
                richtung = (richtung + 1) % 4;
            } else {
                zeile = z;
                spalte = s;
            }
        }
    }

    public int partTwo()
    {
        // Wie erkenne ich eine Schleife? Nächste Stunde fragen.
        return 0;
    }
}
