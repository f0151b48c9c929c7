import java.io.File;
import java.util.ArrayList;
import java.util.Scanner;

public class Dish {
    public static void main(String[] args) throws Exception {
        Scanner sc = new Scanner(new File("input.txt"));
        ArrayList<char[]> p = new ArrayList<>();
        while (sc.hasNextLine()) p.add(sc.nextLine().toCharArray());
        int summe = 0;
        for (int y = 0; y < p.size(); y++) {
            for (int x = 0; x < p.get(y).length; x++) {
                if (p.get(y)[x] != 'O') continue;
                int ziel = y;
                while (ziel > 1 && p.get(ziel - 1)[x] == '.') ziel--;
                p.get(y)[x] = '.';
                p.get(ziel)[x] = 'O';
                summe += p.size() - ziel;
            }
        }
        System.out.println("Teil 1: " + summe);
    }
}
