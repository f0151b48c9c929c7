parts:
  - id: output
    program: true
    groups: [{id: shown, visible: true, cases: [{input: "Ada\n3 4"}, {input: "Bo\n5 12"}, {input: "Cy\n2 2"}]}]
solution: |
  print("What is your name")
  name = input()
  print("Give me two sides")
  a, b = map(int, input().split())
  print("Hello", name)
  print("Area:", a * b)
students:
  no-prompts:
    expect: full
    code: |
      name = input()
      a, b = map(int, input().split())
      print(f"Hello {name}\nArea: {a * b}")
  earlier-answer-in-the-prompt:
    expect: full
    code: |
      name = input("Name\n")
      a, b = map(int, input(f"Hello {name}, your sides?\n").split())
      print(f"Hello {name}\nArea: {a * b}")
  earlier-answer-above-the-prompt:
    expect: full
    code: |
      name = input("Name: ")
      print(f"Thank you, {name}.")
      a, b = map(int, input("Area: ").split())
      print(f"Hello {name}\nArea: {a * b}")
  surplus-result-before-a-pause:
    expect: loses
    code: |
      name = input()
      a, b = map(int, input().split())
      print(f"Hello {name}\nArea: {a * b}")
      if a == b: print("It is a square")
      input("Press Enter")
  java-prompt-between-two-values:
    expect: full
    java: |
      import java.util.Scanner;
      public class Work {
          public static void main(String[] args) {
              Scanner in = new Scanner(System.in);
              System.out.print("Name: ");
              String name = in.next();
              System.out.print("Width: ");
              int a = in.nextInt();
              System.out.println("And the height");
              int b = in.nextInt();
              System.out.printf("Hello %s%nArea: %d%n", name, a * b);
          }
      }
