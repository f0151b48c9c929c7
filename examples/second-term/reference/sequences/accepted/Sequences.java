import java.util.*;
import java.util.stream.*;

public class Sequences {
    static Stream<Integer> collatz(int number) {
        if (number < 1) throw new IllegalArgumentException(number + " is not positive");
        return Stream.iterate(number, n -> n > 0, n -> n == 1 ? 0 : n % 2 == 1 ? 3 * n + 1 : n / 2);
    }

    static Iterator<Integer> primesFrom(int start) {
        return IntStream.iterate(Math.max(start, 2), n -> n + 1)
                .filter(n -> IntStream.range(2, n).allMatch(each -> n % each != 0))
                .iterator();
    }
}
