import java.io.*; import java.util.*;
class Doubler { public static void main(String[] args) throws Exception { int n = new Scanner(System.in).nextInt();
n = “1”;
System.out.println(2 * n); } }
