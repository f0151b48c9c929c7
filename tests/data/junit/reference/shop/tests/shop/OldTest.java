package shop;

import static org.junit.Assert.*;

import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

public class OldTest {
    @Test(timeout = 60_000)
    public void oldTotals() { assertEquals(0, new Shop().total()); }

    @Test(expected = Shop.Empty.class)
    public void expects() { new Shop().first(); }

    @RunWith(Parameterized.class)
    public static class Rows {
        @Parameterized.Parameter public int cents;

        @Parameterized.Parameters
        public static List<Integer> all() { return List.of(5, 6); }

        @Test
        public void byRow() { assertEquals(cents, new Shop(new Item("any", cents)).total()); }
    }
}
