public class Guard extends aoc2024 {
    public Guard() {
        readInput("input/d6i.txt");
    }

    public int partOne() {
        int h = inputLines.size();
        int b = inputLines.get(0).length();
        boolean[][] besucht = new boolean[h][b];
        int x = 0, y = 0;
        for (int i = 0; i < h; i++) {
            if (inputLines.get(i).contains("^")) {
                y = i;
                x = inputLines.get(i).indexOf("^");
            }
        }
        int[] dx = {0, 1, 0, -1};
        int[] dy = {-1, 0, 1, 0};
        int r = 0, summe = 0;
        for (int i = 0; i < 100000; i++) {
            int nx = x + dx[r], ny = y + dy[r];
            if (nx < 0 || ny < 0 || nx >= b || ny >= h) break;
            if (inputLines.get(ny).charAt(nx) == '#') {
                r = (r + 1) % 4;
            } else {
                x = nx;
                y = ny;
                if (!besucht[y][x]) summe++;
                besucht[y][x] = true;
            }
        }
        return summe;
    }
}
