import java.util.*;

public class Vector implements Comparable<Vector> {
    private final double x, y;

    public Vector(double x, double y) {
        this.x = x;
        this.y = y;
    }

    public double getX() { return x; }

    public Vector add(Vector other) { return new Vector(x + other.x, y + other.y); }

    public double dot(Vector other) { return x * other.x + y * other.y; }

    public int compareTo(Vector other) { return Double.compare(dot(this), other.dot(other)); }

    public boolean equals(Object other) { return other instanceof Vector v && x == v.x && y == v.y; }

    static Vector centre(List<int[]> points) {
        double x = 0, y = 0;
        for (int[] point : points) {
            x += point[0];
            y += point[1];
        }
        return new Vector(x / points.size(), y / points.size());
    }
}
