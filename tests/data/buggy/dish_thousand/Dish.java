public class Dish extends aoc2023 {
    public Dish() {
        readInput("input/d14i.txt");
    }

    private char[][] kippenUndDrehen(char[][] alt) {
        int h = alt.length, b = alt[0].length;
        char[][] neu = new char[b][h];
        for (int x = 0; x < b; x++) {
            int frei = 0;
            for (int y = 0; y < h; y++) {
                neu[x][h - 1 - y] = '.';
                if (alt[y][x] == '#') {
                    neu[x][h - 1 - y] = '#';
                    frei = y + 1;
                } else if (alt[y][x] == 'O') {
                    neu[x][h - 1 - frei] = 'O';
                    frei++;
                }
            }
        }
        return neu;
    }

    public int partTwo() {
        char[][] feld = new char[inputLines.size()][];
        for (int y = 0; y < feld.length; y++) feld[y] = inputLines.get(y).toCharArray();
        // danach aendert sich hoffentlich nichts mehr
        for (int i = 0; i < 1000; i++) {
            for (int seite = 0; seite < 4; seite++) feld = kippenUndDrehen(feld);
        }
        int last = 0;
        for (int y = 0; y < feld.length; y++) {
            for (char c : feld[y]) if (c == 'O') last += feld.length - y;
        }
        return last;
    }
}
