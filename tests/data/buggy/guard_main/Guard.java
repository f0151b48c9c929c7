import java.nio.file.*;
import java.util.*;

public class Guard {
    public static void main(String[] args) throws Exception {
        List<String> lines = Files.readAllLines(Path.of("input.txt"));
        int row = 0;
        while (!lines.get(row).contains("^")) row++;
        int col = lines.get(row).indexOf('^');
        int[][] dirs = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
        int d = 0;
        Set<Integer> visited = new HashSet<>();
        for (int i = 0; i < 100000; i++) {
            visited.add(row * 1000 + col);
            int r = row + dirs[d][0];
            int c = col + dirs[d][1];
            if (r < 0 || r >= lines.size() || c < 0 || c > lines.get(0).length()) break;
            if (lines.get(r).charAt(c) == '#') {
                d = (d + 1) % 4;
            } else {
                row = r;
                col = c;
            }
        }
        System.out.println("Part 1: " + visited.size());
    }
}
