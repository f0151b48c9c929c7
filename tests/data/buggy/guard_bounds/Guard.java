import java.util.HashSet;

public class Guard {
    public static int partOne(String text) {
        String[] map = text.split("\n");
        int width = map.length;
        int height = map[0].length();
        int pos = text.replace("\n", "").indexOf('^');
        int y = pos / map[0].length(), x = pos % map[0].length();
        int dx = 0, dy = -1;
        HashSet<String> seen = new HashSet<>();
        for (int i = 0; i < 100000; i++) {
            seen.add(x + "/" + y);
            if (x + dx < 0 || x + dx >= width || y + dy < 0 || y + dy >= height) break;
            if (map[y + dy].charAt(x + dx) == '#') {
                int old = dx;
                dx = -dy;
                dy = old;
            } else {
                x += dx;
                y += dy;
            }
        }
        return seen.size();
    }
}
