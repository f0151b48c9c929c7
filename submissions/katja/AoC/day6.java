/**
 * Tag 6: Die Wächterin läuft über die Karte.
 *
 * @author Katja
 */
public class day6 extends aoc2024
{
    // oben, rechts, unten, links
    int[] dx = {0, 1, 0, -1};
    int[] dy = {-1, 0, 1, 0};
    int hoehe, breite, startX, startY;
    char[][] karte;
    int[][] besucht;

    public day6()
    {
        inputFile = "input/d6i.txt";
        readInput(inputFile);
        printInput();
        hoehe = inputLines.size();
        breite = inputLines.get(0).length();
        karte = new char[hoehe][];
        for (int y = 0; y < hoehe; y++) {
            karte[y] = inputLines.get(y).toCharArray();
            if (inputLines.get(y).contains("^")) {
                startX = inputLines.get(y).indexOf("^");
                startY = y;
            }
        }
    }

    // gibt true zurück, wenn sie die Karte verlässt
    private boolean laufe()
    {
        besucht = new int[hoehe][breite];
        int x = startX, y = startY, richtung = 0;
        while (true) {
            // Öfter als viermal geht nur, wenn sich eine Richtung wiederholt.
            besucht[y][x]++;
            if (besucht[y][x] > 4) return false;
            int nx = x + dx[richtung], ny = y + dy[richtung];
            if (nx < 0 || ny < 0 || nx >= breite || ny >= hoehe) return true;
            if (karte[ny][nx] == '#') {
                richtung = (richtung + 1) % 4;
            } else {
                x = nx;
                y = ny;
            }
        }
    }

    public void partOne()
    {
        laufe();
        int anzahl = 0;
        for (int y = 0; y < hoehe; y++) {
            for (int x = 0; x < breite; x++) {
                if (besucht[y][x] > 0) anzahl++;
            }
        }
        System.out.println("Besuchte Felder: " + anzahl);
    }

    public void partTwo()
    {
        laufe();
        int[][] weg = besucht; // nur hier kann ein Hindernis stören
        int schleifen = 0;
        for (int y = 0; y < hoehe; y++) {
            for (int x = 0; x < breite; x++) {
                if (weg[y][x] > 0 && karte[y][x] == '.') {
                    karte[y][x] = '#';
                    if (!laufe()) schleifen++;
                    karte[y][x] = '.';
                }
            }
        }
        System.out.println("Es gibt " + schleifen + " Möglichkeiten.");
    }
}
