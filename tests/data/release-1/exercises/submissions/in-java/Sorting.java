import java.util.*;

public class Sorting {
    static void sortInPlace(int[] items) {
        for (int end = 1; end < items.length; end++) {
            for (int i = end; i > 0 && items[i - 1] > items[i]; i--) {
                int larger = items[i - 1];
                items[i - 1] = items[i];
                items[i] = larger;
            }
        }
    }

    static int secondLargest(List<Integer> items) {
        List<Integer> copy = new ArrayList<>(items);
        Collections.sort(copy);
        return copy.get(copy.size() - 2);
    }
}
