parts: [{id: output, program: true, groups: [{id: cases, visible: true, cases: [{input: ""}]}]}]
solution: |
  import random
  for _ in range(20):
      print(random.randint(1, 6))
students:
  java-draws:
    expect: review
    says: random numbers
    java: |
      public class Work {
          public static void main(String[] args) {
              var dice = new java.util.Random();
              for (int i = 0; i < 20; i++) System.out.println(1 + dice.nextInt(6));
          }
      }
  java-never-draws:
    expect: zero
    java: |
      public class Work {
          public static void main(String[] args) { System.out.println(6); }
      }
  c-draws:
    expect: review
    says: random numbers
    files:
      work.c: |
        #include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int main(void) {
            srand(time(NULL));
            for (int i = 0; i < 20; i++) printf("%d\n", 1 + rand() % 6);
        }
  c-never-draws:
    expect: zero
    files: {work.c: "#include <stdio.h>\nint main(void) { puts(\"6\"); }"}
  cpp-draws:
    expect: review
    says: random numbers
    files:
      work.cpp: |
        #include <iostream>
        #include <random>
        int main() {
            std::mt19937 dice(7);
            for (int i = 0; i < 20; i++) std::cout << 1 + dice() % 6 << "\n";
        }
