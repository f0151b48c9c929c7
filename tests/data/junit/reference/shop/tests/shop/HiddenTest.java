package shop;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class HiddenTest {
    static class Discount implements Shop.Rule {
        public final Integer expected = 90;

        public int expected() { return expected; }

        public int apply(int cents) { return cents - 10; }
    }

    @Test
    void callsBack() {
        Discount rule = new Discount();
        assertEquals(rule.expected(), Shop.reduced(rule));
        assertEquals(80, Shop.reducedTwice(cents -> cents - 10));
    }

    @Test
    void tellsTheListener() {
        int[] calls = {0};
        Shop.tell(number -> {
            assertEquals(42, number);
            calls[0]++;
        });
        assertEquals(1, calls[0]);
    }

    @Test
    void knowsTheWord() throws Exception {
        assertEquals(new String(getClass().getResourceAsStream("/secret.txt").readAllBytes()).strip(), Shop.word());
    }

    @Test
    void hiddenText() { assertEquals(14, Shop.letters("planted-marker")); }
}
