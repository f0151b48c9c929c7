// pebbles. Die Aufgabe steht in tasks/pebbles.html.
import java.util.*;

public class Pebbles extends aoc2024 {
    public Pebbles() {
        readInput("input/pebbles.txt");
    }

    public long partOne() {
        throw new UnsupportedOperationException("not written yet");
    }

    public long partTwo() {
        throw new UnsupportedOperationException("not written yet");
    }
}
