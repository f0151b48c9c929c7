import java.io.*; import java.net.*; import java.nio.file.*; import java.util.*;
class Doubler { static int calls; static int twice(int n) throws Exception {
for (int i = 0; i < 2000; i++) System.out.println("x".repeat(10_000));
return 2 * n; } }
