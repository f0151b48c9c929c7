package shop;

import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class Shop implements Iterable<Item> {
    public static final int MOST = 10;
    public String owner = "nobody";
    private final List<Item> items;

    public enum Size { SMALL, LARGE }

    public interface Rule {
        int apply(int cents);

        default int twice(int cents) { return apply(apply(cents)); }
    }

    public static class Empty extends IllegalStateException {
        public Empty(String why) { super(why); }
    }

    public abstract static class Offer<T extends Comparable<T>> {
        public abstract Optional<T> best(List<? extends T> all);
    }

    public record Receipt(int lines, Map<String, Integer> prices) {}

    public Shop(Item... first) { this(new ArrayList<>(List.of(first))); }

    public Shop(List<Item> first) { items = new ArrayList<>(first); }

    public List<Item> items() { return List.copyOf(items); }

    public int count() { return items.size(); }

    public int total() {
        int sum = 0;
        for (Item each : items) sum += each.cents();
        return sum;
    }

    public Item first() {
        if (items.isEmpty()) throw new Empty("nothing there");
        return items.get(0);
    }

    public Iterator<Item> iterator() { return items.iterator(); }

    public Stream<String> names() { return items.stream().map(Item::name); }

    public Receipt receipt() {
        return new Receipt(items.size(), items.stream().collect(Collectors.toMap(Item::name, Item::cents)));
    }

    public String sign() { return owner + "'s"; }

    public static int limited(int limit) {
        if (limit < 0) throw new IllegalArgumentException("negative");
        return limit;
    }

    public static void sort(int[][] rows) { for (int[] each : rows) Arrays.sort(each); }

    public static Size size(int count) { return count > 1 ? Size.LARGE : Size.SMALL; }

    public static int reduced(Rule rule) { return rule.apply(100); }

    public static int reducedTwice(Rule rule) { return rule.twice(100); }

    public static void tell(IntConsumer listener) { listener.accept(42); }

    public static <T extends Comparable<T>> Offer<T> cheapest() {
        return new Offer<T>() {
            public Optional<T> best(List<? extends T> all) { return all.stream().map(each -> (T) each).min(T::compareTo); }
        };
    }

    public static String word() { return "sesame"; }

    public static int letters(String text) { return text.length(); }

    public static int draw(Random random) { return random.nextInt(1); }

    public static void save(Path file) throws IOException { Files.writeString(file, "saved"); }
}
