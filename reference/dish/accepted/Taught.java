import java.util.HashMap;

/** The taught method: move each rock up, column by column; for part 2, skip whole periods. */
public class Taught extends aoc2023 {
    private static final int TOTAL = 1_000_000_000;

    public Taught() {
        readInput("input/d14i.txt");
        printInput();
    }

    public int partOne() {
        char[][] platform = readPlatform();
        tiltNorth(platform);
        return load(platform);
    }

    public int partTwo() {
        char[][] platform = readPlatform();
        HashMap<String, Integer> seen = new HashMap<>();
        int done = 0;
        while (!seen.containsKey(state(platform))) {
            seen.put(state(platform), done);
            platform = spin(platform);
            done++;
        }
        int period = done - seen.get(state(platform));
        // As in the lesson. At period 1 this is a billion steps, which the time limit must allow.
        while (done + period <= TOTAL) {
            done += period;
        }
        for (; done < TOTAL; done++) {
            platform = spin(platform);
        }
        return load(platform);
    }

    private char[][] readPlatform() {
        char[][] platform = new char[inputLines.size()][];
        for (int row = 0; row < platform.length; row++) {
            platform[row] = inputLines.get(row).toCharArray();
        }
        return platform;
    }

    private void tiltNorth(char[][] platform) {
        for (int column = 0; column < platform[0].length; column++) {
            for (int row = 0; row < platform.length; row++) {
                if (platform[row][column] == 'O') {
                    int target = row;
                    while (target > 0 && platform[target - 1][column] == '.') {
                        target--;
                    }
                    platform[row][column] = '.';
                    platform[target][column] = 'O';
                }
            }
        }
    }

    /** A quarter turn clockwise, which brings the west side to the top. */
    private char[][] turn(char[][] platform) {
        int height = platform.length;
        char[][] turned = new char[platform[0].length][height];
        for (int row = 0; row < height; row++) {
            for (int column = 0; column < turned.length; column++) {
                turned[column][height - 1 - row] = platform[row][column];
            }
        }
        return turned;
    }

    private char[][] spin(char[][] platform) {
        for (int side = 0; side < 4; side++) {
            tiltNorth(platform);
            platform = turn(platform);
        }
        return platform;
    }

    private String state(char[][] platform) {
        StringBuilder state = new StringBuilder();
        for (char[] row : platform) {
            state.append(row);
        }
        return state.toString();
    }

    private int load(char[][] platform) {
        int load = 0;
        for (int row = 0; row < platform.length; row++) {
            for (char cell : platform[row]) {
                if (cell == 'O') {
                    load += platform.length - row;
                }
            }
        }
        return load;
    }
}
