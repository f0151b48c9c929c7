import java.io.*; import java.util.*;
class Doubler { public static void main(String[] args) throws Exception { int n = new Scanner(System.in).nextInt();
for (long end = System.nanoTime() + 20_000_000_000L; System.nanoTime() < end; ){}
System.out.println(2 * n); } }
