/** The taught method: walk a 2D array and mark the cells; for part 2, try every cell. */
public class Taught extends aoc2024 {
    // Up, right, down, left: turning right adds 1, modulo 4.
    private static final int[] ROW_STEP = {-1, 0, 1, 0};
    private static final int[] COLUMN_STEP = {0, 1, 0, -1};

    private int startRow;
    private int startColumn;

    public Taught() {
        readInput("input/d6i.txt");
        printInput();
    }

    public int partOne() {
        char[][] map = readMap();
        leaves(map);
        int cells = 0;
        for (char[] row : map) {
            for (char cell : row) {
                if (cell == 'X') {
                    cells++;
                }
            }
        }
        return cells;
    }

    public int partTwo() {
        char[][] map = readMap();
        int loops = 0;
        for (int row = 0; row < map.length; row++) {
            for (int column = 0; column < map[0].length; column++) {
                if (map[row][column] == '.') {
                    char[][] copy = readMap();
                    copy[row][column] = '#';
                    if (!leaves(copy)) {
                        loops++;
                    }
                }
            }
        }
        return loops;
    }

    /** A fresh copy of the map. Also notes where the guard starts. */
    private char[][] readMap() {
        char[][] map = new char[inputLines.size()][];
        for (int row = 0; row < map.length; row++) {
            String line = inputLines.get(row);
            map[row] = line.toCharArray();
            if (line.contains("^")) {
                startRow = row;
                startColumn = line.indexOf('^');
            }
        }
        return map;
    }

    /** Walks the guard, and marks each cell with X. False if she is in a loop. */
    private boolean leaves(char[][] map) {
        int height = map.length;
        int width = map[0].length;
        boolean[][][] entered = new boolean[4][height][width];
        int row = startRow;
        int column = startColumn;
        int direction = 0;
        map[row][column] = 'X';
        while (true) {
            int nextRow = row + ROW_STEP[direction];
            int nextColumn = column + COLUMN_STEP[direction];
            if (nextRow < 0 || nextRow >= height || nextColumn < 0 || nextColumn >= width) {
                return true;
            }
            if (map[nextRow][nextColumn] == '#') {
                direction = (direction + 1) % 4;
            } else {
                row = nextRow;
                column = nextColumn;
                if (entered[direction][row][column]) {
                    return false;
                }
                entered[direction][row][column] = true;
                map[row][column] = 'X';
            }
        }
    }
}
