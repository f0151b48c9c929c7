parts: [{id: output, program: true, groups: [{id: cases, visible: true, cases: [{input: "1,5"}, {input: "4"}]}]}]
solution: |
  print(f"{2 * float(input().replace(',', '.')):.2f}".replace(".", ","))
students:
  german-computer:
    expect: full
    java: |
      public class Work {
          public static void main(String[] args) {
              System.out.printf("%.2f%n", 2 * new java.util.Scanner(System.in).nextDouble());
          }
      }
  a-point-on-any-computer:
    expect: zero
    java: |
      public class Work {
          public static void main(String[] args) {
              System.out.println(2 * new java.util.Scanner(System.in).nextDouble() + "0");
          }
      }
