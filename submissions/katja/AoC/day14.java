import java.util.HashMap;

/**
 * Tag 14 (eigentlich von 2023, aber die Oberklasse ist ja gleich).
 *
 * @author Katja
 */
public class day14 extends aoc2024
{
    char[][] feld;

    public day14()
    {
        inputFile = "input/d14i.txt";
        readInput(inputFile);
        printInput();
    }

    private void baueFeld()
    {
        feld = new char[inputLines.size()][];
        for (int y = 0; y < feld.length; y++) {
            feld[y] = inputLines.get(y).toCharArray();
        }
    }

    private void kippe()
    {
        for (int x = 0; x < feld[0].length; x++) {
            int frei = 0; // der nächste freie Platz
            for (int y = 0; y < feld.length; y++) {
                if (feld[y][x] == '#') {
                    frei = y + 1;
                } else if (feld[y][x] == 'O') {
                    feld[y][x] = '.';
                    feld[frei][x] = 'O';
                    frei++;
                }
            }
        }
    }

    // viermal kippen und im Uhrzeigersinn drehen
    private void runde()
    {
        for (int i = 0; i < 4; i++) {
            kippe();
            char[][] neu = new char[feld[0].length][feld.length];
            for (int y = 0; y < feld.length; y++) {
                for (int x = 0; x < feld[0].length; x++) {
                    neu[x][feld.length - 1 - y] = feld[y][x];
                }
            }
            feld = neu;
        }
    }

    private String zustand()
    {
        String s = "";
        for (char[] zeile : feld) s += new String(zeile);
        return s;
    }

    private int last()
    {
        int summe = 0;
        for (int y = 0; y < feld.length; y++) {
            for (char c : feld[y]) {
                if (c == 'O') summe += feld.length - y;
            }
        }
        return summe;
    }

    public void partOne()
    {
        baueFeld();
        kippe();
        System.out.println(last());
    }

    public void partTwo()
    {
        baueFeld();
        HashMap<String, Integer> gesehen = new HashMap<String, Integer>();
        int n = 0;
        while (!gesehen.containsKey(zustand())) {
            gesehen.put(zustand(), n);
            runde();
            n++;
        }
        int periode = n - gesehen.get(zustand());
        System.out.println("Periodenlänge: " + periode);
        for (int i = 0; i < (1000000000 - n) % periode; i++) runde();
        System.out.println("Last: " + last());
    }
}
