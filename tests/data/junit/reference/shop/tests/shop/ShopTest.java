package shop;

import static org.junit.jupiter.api.Assertions.*;
import static shop.Shop.MOST;

import java.io.*;
import java.util.*;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;

class ShopTest {
    private final Item tea = new Item("tea", 250), bun = new Item("bun", 100);
    private Shop shop;

    @BeforeEach
    void open() { shop = new Shop(tea, bun); }

    @Test
    void totals() {
        assertEquals(350, shop.total());
    }

    @Test
    @Disabled
    void later() { fail(); }

    @Test
    void keepsItsList() {
        List<Item> given = new ArrayList<>(List.of(tea));
        Shop own = new Shop(given);
        given.clear();
        assertEquals(1, own.count());
        assertThrows(UnsupportedOperationException.class, () -> own.items().clear());
    }

    @Test
    void keepsIdentity() {
        assertSame(tea, shop.first());
        for (Item each : shop) assertTrue(each == tea || each == bun);
    }

    @Test
    void equalItems() { assertEquals(new Item("tea", 250), shop.first()); }

    @Test
    void comparable() { assertInstanceOf(Comparable.class, tea); }

    @Test
    void fields() {
        assertEquals(10, MOST);
        shop.owner = "Ada";
        assertEquals("Ada's Ada", shop.sign() + " " + shop.owner);
    }

    @Test
    void enums() {
        assertArrayEquals(new Shop.Size[] {Shop.Size.SMALL, Shop.size(2)}, Shop.Size.values());
        switch (Shop.size(1)) {
            case SMALL -> assertEquals(0, Shop.size(1).ordinal());
            default -> fail();
        }
    }

    @Test
    void throwsOwn() {
        Exception error = assertThrows(IllegalStateException.class, () -> new Shop().first());
        assertTrue(error instanceof Shop.Empty);
        assertEquals("nothing there", error.getMessage());
    }

    @Test
    void sortsInPlace() {
        int[] row = {2, 1};
        Shop.sort(new int[][] {row});
        assertArrayEquals(new int[] {1, 2}, row);
    }

    @Test
    void streams() { assertEquals(List.of("TEA", "BUN"), shop.names().map(String::toUpperCase).toList()); }

    @Test
    void talks() {
        PrintStream before = System.out;
        var printed = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream("Jörg\n".getBytes()));
        System.setOut(new PrintStream(printed));
        try {
            new Till().greet();
        } finally {
            System.setOut(before);
        }
        assertEquals("Hallo, Jörg!", printed.toString().strip());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 9})
    void limits(int limit) { assertEquals(limit, Shop.limited(limit)); }

    @TestFactory
    Stream<DynamicTest> generics() {
        return Stream.of(DynamicTest.dynamicTest("least", () -> assertEquals(Optional.of(1), Shop.<Integer>cheapest().best(List.of(2, 1)))));
    }

    @Nested
    class Receipts {
        @Test
        void records() { assertEquals(Map.of("tea", 250, "bun", 100), shop.receipt().prices()); }
    }
}
