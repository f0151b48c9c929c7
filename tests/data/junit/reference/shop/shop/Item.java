package shop;

public record Item(String name, int cents) implements Comparable<Item> {
    /* priced */
    public int compareTo(Item other) { return cents - other.cents; }
}
