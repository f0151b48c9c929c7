import java.util.*;
class Doubler { public static void main(String[] args) {
System.out.println(2 * new Scanner(System.in).nextInt());
System.exit(3); } }
