package shop;

import static org.junit.jupiter.api.Assertions.*;

import java.nio.file.*;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UncrossedTest {
    @Test
    void sharesAFolder(@TempDir Path folder) throws Exception {
        Shop.save(folder.resolve("shop.txt"));
        assertEquals("saved", Files.readString(folder.resolve("shop.txt")));
    }

    @Test
    void reflects() { assertEquals(3, Shop.class.getDeclaredFields().length); } // reflection on Shop

    @Test
    void extendsIt() { assertEquals(0, new Shop() {}.count()); } // a test's own subclass of Shop

    @Test
    void draws() { assertEquals(0, Shop.draw(new Random())); } // an argument of the type java.util.Random

    @Test
    void races() throws Exception {
        assertEquals(1, java.util.concurrent.CompletableFuture.supplyAsync(() -> Shop.limited(1)).get()); // a thread that the test started
    }
}
