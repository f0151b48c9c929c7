parts:
  - id: output
    program: true
    groups:
      - {id: shown, visible: true, cases: [{input: "4\n-1\n5\n0"}, {input: "7\n0"}]}
      - {id: hidden, cases: [{input: "20\n30\n40\n50\n0"}, {input: "-2\n-3\n9\n0"}, {input: "60\n200\n1\n0"}]}
solution: |
  total = 0
  while (n := int(input("Number: "))) != 0:
      if n < 0:
          print("Ignored")
      else:
          total += n
  print("Sum:", total)
students:
  no-prompts:
    expect: full
    code: |
      import sys
      numbers = [int(word) for word in sys.stdin.read().split()]
      print("Ignored\n" * sum(n < 0 for n in numbers) + f"Sum: {sum(n for n in numbers if n > 0)}")
  banner-counter-and-pause:
    expect: full
    code: |
      print("*** Adding machine ***\nA zero ends it.\n")
      total, count = 0, 1
      while (n := int(input(f"\nRound {count}\nNumber {count}: "))) != 0:
          count += 1
          if n < 0: print("Ignored")
          else: total += n
      print("Sum:", total)
      input("\nPress Enter to exit")
  prompt-that-asks-nothing:
    expect: full
    code: |
      total = 0
      while (n := int(print("Next one") or input())) != 0:
          if n < 0: print("Ignored")
          else: total += n
      print("Sum:", total)
  messages-inside-prompts:
    expect: full
    code: |
      total, prompt = 0, "Number: "
      while (n := int(input(prompt))) != 0:
          prompt = "Ignored. Another number: " if n < 0 else "Number: "
          total += max(n, 0)
      input(f"Sum: {total}")
  wrapped-keyboard:
    expect: full
    code: |
      import io, sys
      sys.stdin = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8")
      print("\033[2J\033[H", end="")
      total = 0
      while (n := int(input("? "))) != 0:
          if n < 0: print("\033[31mIgnored\033[0m")
          else: total += n
      print("Sum:", total)
  complains-inside-each-prompt:
    expect: zero
    code: |
      total, prompt = 0, "Number: "
      while (n := int(input(prompt))) != 0:
          prompt = "Ignored. Another number: "
          total += max(n, 0)
      print("Sum:", total)
  wrong-result-as-prompt:
    expect: zero
    code: |
      total = 1
      while (n := int(input())) != 0:
          if n < 0: print("Ignored")
          else: total += n
      input(f"Sum: {total}")
  surplus-message:
    expect: loses
    code: |
      total = 0
      while (n := int(input("Number: "))) != 0:
          if n > 100: print("That is a lot")
          if n < 0: print("Ignored")
          else: total += n
      print("Sum:", total)
  running-total:
    expect: loses
    code: |
      total = 0
      while (n := int(input("Number: "))) != 0:
          if n < 0: print("Ignored")
          else: total += n
          print("So far", total)
      print("Sum:", total)
  comment-or-prompt:
    expect: review
    code: |
      total = 0
      print("Number")
      while (n := int(input())) != 0:
          if n < 0: print("Ignored")
          else: total += n
          print("Big one" if n > 6 else "Small one")
      print("Sum:", total)
  java-prompts-on-lines:
    expect: full
    java: |
      public class Work {
          public static void main(String[] args) {
              java.util.Scanner in = new java.util.Scanner(System.in);
              int total = 0;
              System.out.println("Welcome");
              for (int i = 1; ; i++) {
                  System.out.println(i + ". Zahl");
                  int n = in.nextInt();
                  if (n == 0) break;
                  if (n < 0) System.out.println("Ignored"); else total += n;
              }
              System.out.println("Sum: " + total);
              System.out.println("Press Enter to exit");
              in.nextLine();
              in.nextLine();
          }
      }
  c-prompts-on-lines:
    expect: full
    files:
      work.c: |
        #include <stdio.h>
        int main(void) {
            int n, total = 0;
            while (puts("Next one"), scanf("%d", &n), getchar(), n) {
                if (n < 0) puts("Ignored"); else total += n;
            }
            printf("Sum: %d\n", total);
        }
  c-surplus-message:
    expect: loses
    files:
      work.c: |
        #include <stdio.h>
        int main(void) {
            int n, total = 0;
            while (scanf("%d", &n), n) {
                if (n > 100) puts("That is a lot");
                if (n < 0) puts("Ignored"); else total += n;
            }
            printf("Sum: %d\n", total);
        }
  c-message-runs-into-the-prompt:
    expect: full
    files:
      work.c: |
        #include <stdio.h>
        int main(void) {
            int n, total = 0;
            while (printf("Number: "), scanf("%d", &n), n) {
                if (n < 0) printf("Ignored"); else total += n;
            }
            printf("Sum: %d\n", total);
        }
