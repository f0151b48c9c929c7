import java.util.Scanner;

public class FizzBuzz {
    public static void main(String[] args) {
        System.out.println("Count to:");
        int last = new Scanner(System.in).nextInt();
        for (int n = 1; n <= last; n++) {
            String word = (n % 3 == 0 ? "Fizz" : "") + (n % 5 == 0 ? "Buzz" : "");
            System.out.println(word.isEmpty() ? String.valueOf(n) : word);
        }
    }
}
