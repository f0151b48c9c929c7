parts: [{id: work, program: true, rules: {forbid: [while]}, groups: [{id: cases, visible: true, cases: [{input: "4"}]}]}]
solution: |
  print(2 * int(input()))
students:
  constructor:
    expect: full
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          Work() { run(); }
          void run() { System.out.println(2 * new Scanner(System.in).nextInt()); }
      }
  method:
    expect: full
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          void run() { System.out.println(2 * new Scanner(System.in).nextInt()); }
          public int beispielMethode(int y) { return y; }
      }
  wrong:
    expect: zero
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          void run() { System.out.println(3 * new Scanner(System.in).nextInt()); }
      }
  breaks-the-rule:
    expect: zero
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          void run() { while (true) { System.out.println(2 * new Scanner(System.in).nextInt()); return; } }
      }
  two-starts:
    expect: review
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          void run() { System.out.println(2 * new Scanner(System.in).nextInt()); }
          void help() {}
      }
  constructor-or-method:
    expect: review
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          Work() { System.out.println(2 * new Scanner(System.in).nextInt()); }
          void help() { System.out.println("Doubles"); }
      }
  takes-arguments:
    expect: review
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          void run(int n) { System.out.println(2 * n); }
      }
  empty:
    expect: zero
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
      }
  absent-console:
    expect: review
    says: Console
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          public static void main(String[] a) { System.out.println(2 * Console.readInt()); }
      }
  absent-io:
    expect: review
    says: IO
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          public static void main(String[] a) { System.out.println(2 * IO.readInt()); }
      }
