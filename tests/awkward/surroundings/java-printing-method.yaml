parts: [{id: work, groups: [{id: cases, visible: true, cases: [{args: [2]}]}]}]
solution: |
  def work(n):
      print("*" * n)
students:
  clears-bluej:
    expect: full
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          void work(int n) { System.out.print("\f"); System.out.println("*".repeat(n)); }
      }
  debugs:
    expect: full
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          void work(int n) { System.err.println(n); System.out.println("*".repeat(n)); }
      }
  constructor-prints:
    expect: full
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          Work() { work(5); }
          void work(int n) { System.out.println("*".repeat(n)); }
      }
  constructor-takes-a-name:
    expect: full
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          Work(String name, int age) {}
          void work(int n) { System.out.println("*".repeat(n)); }
      }
  needs-its-argument:
    expect: review
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          String sign;
          Work(String sign) { this.sign = sign; }
          void work(int n) { System.out.println(sign.repeat(n)); }
      }
  nested:
    expect: full
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          static class Stars { void work(int n) { System.out.println("*".repeat(n)); } }
      }
  python-on-standard-error:
    expect: full
    code: |
      import sys
      def work(n):
          print("*" * n, file=sys.stderr)
  surplus-line:
    expect: zero
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          void work(int n) { System.out.println(n); System.out.println("*".repeat(n)); }
      }
