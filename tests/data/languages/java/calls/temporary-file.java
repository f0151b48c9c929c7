import java.io.*; import java.net.*; import java.nio.file.*; import java.util.*;
class Doubler { static int calls; static int twice(int n) throws Exception {
Files.writeString(Files.createTempFile("a", "b"), "x");
return 2 * n; } }
