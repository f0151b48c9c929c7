package grader;

import java.util.*;
import java.util.random.RandomGenerator;

/** Gives the random numbers that a program did not seed, and the same ones in each run. */
public final class Chance {
    private static long firstSeed;
    private static Random source;
    static volatile boolean wasUsed;

    private Chance() {}

    static void start(long seed) {
        firstSeed = seed;
        source = null;
        wasUsed = false;
    }

    public static synchronized Random source() {
        wasUsed = true;
        if (source == null) source = new Random(firstSeed);
        return source;
    }

    public static long seed() {
        return source().nextLong();
    }

    public static long seed(long fromTheClock) {
        return seed();
    }

    public static double random() {
        return source().nextDouble();
    }

    public static UUID uuid() {
        return UUID.nameUUIDFromBytes(Long.toString(seed()).getBytes());
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, source());
    }

    public static void shuffle(List<?> list, RandomGenerator own) {
        Collections.shuffle(list, own instanceof Random random ? random : new Random(own.nextLong()));
    }

    /** For a generator that has a seed of its own, or takes none. */
    public static <T> T noted(T generator) {
        wasUsed = true;
        return generator;
    }
}
