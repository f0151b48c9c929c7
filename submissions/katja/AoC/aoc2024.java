import java.io.File;
import java.io.FileNotFoundException;
import java.util.ArrayList;
import java.util.Scanner;

/**
 * Oberklasse für alle Rätsel. Nicht ändern!
 */
public class aoc2024
{
    String inputFile;
    ArrayList<String> inputLines;

    public void readInput(String filename)
    {
        inputLines = new ArrayList<String>();
        try {
            Scanner scanner = new Scanner(new File(filename));
            while (scanner.hasNextLine()) {
                inputLines.add(scanner.nextLine());
            }
            scanner.close();
        } catch (FileNotFoundException e) {
            System.out.println("Datei nicht gefunden: " + filename);
        }
    }

    public void printInput()
    {
        for (String line : inputLines) {
            System.out.println(line);
        }
        System.out.println(inputLines.size() + " Zeilen");
    }
}
