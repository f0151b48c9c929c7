import java.io.*; import java.util.*;
class Doubler { public static void main(String[] args) throws Exception { int n = new Scanner(System.in).nextInt();
var kept = new ArrayList<byte[]>(); for (int i = 0; i < 1500; i++) kept.add(new byte[1 << 20]);
System.out.println(2 * n); } }
