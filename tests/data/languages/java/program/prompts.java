import java.util.*;
class Doubler { public static void main(String[] args) {
System.out.print("Your number, please ");
System.out.println(2 * new Scanner(System.in).nextInt()); } }
