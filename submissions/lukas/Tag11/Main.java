import java.io.*;
import java.util.*;

// Tag 11 von Lukas. Die Reihenfolge ist egal, also zähle ich nur, wie oft jede Zahl vorkommt.
public class Main
{
    public static void main(String[] args) throws IOException
    {
        Scanner datei = new Scanner(new File("steine.txt"));
        HashMap<Long, Integer> steine = new HashMap<>();
        while (datei.hasNextLong()) steine.merge(datei.nextLong(), 1, Integer::sum);

        int teil1 = 0, teil2 = 0;
        for (int i = 1; i <= 75; i++) {
            HashMap<Long, Integer> neu = new HashMap<>();
            for (long stein : steine.keySet()) {
                int wieOft = steine.get(stein);
                String s = Long.toString(stein);
                int mitte = s.length() / 2;
                if (stein == 0) {
                    neu.merge(1L, wieOft, Integer::sum);
                } else if (s.length() % 2 == 0) {
                    neu.merge(Long.parseLong(s.substring(0, mitte)), wieOft, Integer::sum);
                    neu.merge(Long.parseLong(s.substring(mitte)), wieOft, Integer::sum);
                } else {
                    neu.merge(stein * 2024, wieOft, Integer::sum);
                }
            }
            steine = neu;
            for (int wieOft : steine.values()) {
                if (i == 25) teil1 += wieOft;
                if (i == 75) teil2 += wieOft;
            }
        }
        System.out.println(teil1 + " " + teil2);
    }
}
