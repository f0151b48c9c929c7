import java.util.*;

public class Dish {
    static char[][] parse(String text) {
        return text.lines().map(String::toCharArray).toArray(char[][]::new);
    }

    static void tilt(char[][] g, int dr, int dc) {
        int h = g.length, w = g[0].length;
        for (int i = 0; i < h; i++) {
            for (int j = 0; j < w; j++) {
                int r = dr > 0 ? h - 1 - i : i;
                int c = dc > 0 ? w - 1 - j : j;
                if (g[r][c] != 'O') continue;
                g[r][c] = '.';
                while (r + dr >= 0 && r + dr < h && c + dc >= 0 && c + dc < w
                        && g[r + dr][c + dc] == '.') {
                    r += dr;
                    c += dc;
                }
                g[r][c] = 'O';
            }
        }
    }

    static int load(char[][] g) {
        int sum = 0;
        for (int r = 0; r < g.length; r++) {
            for (char c : g[r]) if (c == 'O') sum += g.length - r;
        }
        return sum;
    }

    public static int partOne(String text) {
        char[][] g = parse(text);
        tilt(g, -1, 0);
        return load(g);
    }

    public static int partTwo(String text) {
        char[][] g = parse(text);
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < 1000 && seen.add(Arrays.deepToString(g)); i++) {
            tilt(g, -1, 0);
            tilt(g, 0, -1);
            tilt(g, 1, 0);
            tilt(g, 0, 1);
        }
        return load(g);
    }
}
