parts:
  - id: add
    program: true
    exit_status: true
    groups:
      - {id: sums, visible: true, cases: [{argv: [7, -2]}, {argv: ["1", "2", "ä b", "$HOME;*"]}]}
      - {id: usage, visible: true, cases: [{argv: []}]}
solution: |
  import sys
  if len(sys.argv) < 3:
      print(f"usage: {sys.argv[0]} A B")
      sys.exit(3)
  print(sys.argv[1], int(sys.argv[1]) + int(sys.argv[2]), *sys.argv[3:])
students:
  other-name:
    expect: full
    files:
      Work (1).py: |
        import os, sys
        if len(sys.argv) < 3:
            print("usage:", os.path.basename(sys.argv[0]), "A B", flush=True)
            os._exit(259)
        print(sys.argv[1], sum(map(int, sys.argv[1:3])), *sys.argv[3:])
  no-status:
    expect: loses
    points: 1
    says: Argumentsnone ComparedThe exit status Expected 3 Your answer 0
    code: |
      import sys
      a = sys.argv
      print(*(["usage: work.py A B"] if len(a) < 3 else [a[1], int(a[1]) + int(a[2]), *a[3:]]))
  crashes:
    expect: loses
    points: 1
    code: |
      import sys
      print(sys.argv[1], int(sys.argv[1]) + int(sys.argv[2]), *sys.argv[3:])
  in-java:
    expect: full
    java: |
      public class Work {
          public static void main(String[] a) {
              if (a.length < 2) { System.out.println("usage: work.py A B"); System.exit(3); }
              System.out.print(a[0] + " " + (Integer.parseInt(a[0]) + Integer.parseInt(a[1])));
              for (int n = 2; n < a.length; n++) System.out.print(" " + a[n]);
          }
      }
  java-always-fails:
    expect: zero
    java: |
      public class Work {
          public static void main(String[] a) {
              System.out.print(a.length < 2 ? "usage: work.py A B" : a[0] + " " + (Integer.parseInt(a[0]) + Integer.parseInt(a[1])));
              for (int n = 2; n < a.length; n++) System.out.print(" " + a[n]);
              System.exit(1);
          }
      }
  in-c:
    expect: full
    files:
      work.c: |
        #include <stdio.h>
        #include <stdlib.h>
        int main(int count, char **a) {
            if (count < 3) { printf("usage: %s A B\n", a[0]); exit(3); }
            printf("%s %d", a[1], atoi(a[1]) + atoi(a[2]));
            for (int n = 3; n < count; n++) printf(" %s", a[n]);
        }
  in-cpp:
    expect: full
    files:
      work.cpp: |
        #include <iostream>
        #include <string>
        int main(int count, char **a) {
            if (count < 3) { std::cout << "usage: " << a[0] << " A B\n"; return 3; }
            std::cout << a[1] << " " << std::stoi(a[1]) + std::stoi(a[2]);
            for (int n = 3; n < count; n++) std::cout << " " << a[n];
        }
  notebook-crashes-at-its-end:
    expect: zero
    cells: ["import sys\na = sys.argv", "print(a[1], int(a[1]) + int(a[2]), *a[3:])", "1 / 0"]
