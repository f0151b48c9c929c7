public class Dish {
    public static int partOne(String text) {
        String[] rows = text.split("\n");
        int load = 0;
        for (int c = 0; c < rows[0].length(); c++) {
            int free = 0;
            for (int r = 0; r < rows.length; r++) {
                char ch = rows[r].charAt(c);
                if (ch == '#') free = r + 1;
                if (ch == 'O') {
                    load += rows.length - 1 - free;
                    free++;
                }
            }
        }
        return load;
    }
}
