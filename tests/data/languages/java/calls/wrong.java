import java.io.*; import java.net.*; import java.nio.file.*; import java.util.*;
class Doubler { static int calls; static int twice(int n) throws Exception {
n++;
return 2 * n; } }
