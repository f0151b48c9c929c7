import java.io.*;
import java.util.*;

// Tag 14 von Lukas. Für Teil 2 hat die Zeit nicht gereicht.
public class Main
{
    public static void main(String[] args) throws IOException
    {
        ArrayList<String> zeilen = new ArrayList<>();
        BufferedReader leser = new BufferedReader(new FileReader("plattform.txt"));
        for (String z = leser.readLine(); z != null; z = leser.readLine()) zeilen.add(z);
        leser.close();

        int last = 0;
        for (int x = 0; x < zeilen.get(0).length(); x++) {
            int frei = 0; // bis hierhin würde ein Stein rollen
            for (int y = 0; y < zeilen.size(); y++) {
                char c = zeilen.get(y).charAt(x);
                if (c == '#') frei = y + 1;
                if (c == 'O') {
                    last += zeilen.size() - frei;
                    frei++;
                }
            }
        }
        System.out.println("Die Last beträgt " + last);
    }
}
