parts: [{id: work, program: true, groups: [{id: cases, visible: true, cases: [{input: "-4"}]}]}]
solution: |
  if int(input()) < 0:
      print("Ungültig")
  print("Ende")
students:
  python:
    expect: full
    code: |
      import sys
      input()
      print("Ungültig", file=sys.stderr)
      sys.exit("Ende")
  debugs:
    expect: full
    code: |
      import sys
      print(input(), file=sys.stderr)
      print("Ungültig\nEnde")
  debugs-too:
    expect: review
    code: |
      import sys
      print(input(), "Ungültig", sep="\n", file=sys.stderr)
      print("Ende")
  wrong-message:
    expect: zero
    code: |
      import sys
      input()
      print("Gültig", file=sys.stderr)
      print("Ende")
  java:
    expect: full
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          public static void main(String[] a) {
              System.err.println("Ungültig");
              System.out.println("Ende");
          }
      }
  c:
    expect: full
    files:
      work.c: |
        #include <locale.h>
        #include <stdio.h>
        int main(void) {
            int n; scanf("%d", &n);
            printf("Ung");
            fprintf(stderr, "ültig\n");
            puts("Ende");
        }
  code-page-850:
    expect: full
    files:
      work.c: |
        #include <locale.h>
        #include <stdio.h>
        int main(void) {
            int n; scanf("%d", &n);
            puts("Ung\201ltig\nEnde");
        }
  other-letter-of-850:
    expect: zero
    files:
      work.c: |
        #include <locale.h>
        #include <stdio.h>
        int main(void) {
            int n; scanf("%d", &n);
            puts("Ung\224ltig\nEnde");
        }
