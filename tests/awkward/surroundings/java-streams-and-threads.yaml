parts: [{id: output, program: true, groups: [{id: cases, visible: true, cases: [{input: "3"}, {input: "8"}]}]}]
solution: |
  print("Fläche:", int(input("Side: ")) ** 2)
students:
  own-streams:
    expect: full
    java: |
      import java.io.*;
      public class Work {
          public static void main(String[] args) throws Exception {
              System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8"));
              System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, "UTF-8"));
              System.err.println("debugging");
              System.out.print("Side: ");
              try (var in = new java.util.Scanner(new FileInputStream(FileDescriptor.in))) {
                  int n = in.nextInt();
                  assert n < 0;
                  System.out.printf("Fläche: %d%n", n * n);
              }
              System.out.close();
          }
      }
  never-flushed:
    expect: zero
    java: |
      public class Work {
          public static void main(String[] args) {
              int n = new java.util.Scanner(System.in).nextInt();
              new java.io.PrintWriter(System.out).println("Fläche: " + n * n);
          }
      }
  console-and-cls:
    expect: full
    java: |
      import java.io.Console;
      public class Work {
          public static void main(String[] args) throws Exception {
              new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();
              Runtime.getRuntime().exec("cls");
              Console console = System.console();
              int n = Integer.parseInt(console.readLine("Side of %s: ", "it"));
              java.awt.Toolkit.getDefaultToolkit().beep();
              console.printf("Fläche: %d%n", n * n);
          }
      }
  pools-left-running:
    expect: full
    java: |
      import java.util.concurrent.*;
      public class Work {
          public static void main(String[] args) throws Exception {
              int n = new java.util.Scanner(System.in).nextInt();
              int area = java.util.stream.IntStream.range(0, n).parallel().map(i -> n).sum();
              ExecutorService pool = Executors.newCachedThreadPool();
              var later = Executors.newScheduledThreadPool(1);
              new java.util.Timer();
              pool.submit(() -> later.schedule(() -> System.out.println("Fläche: " + area), 100, TimeUnit.MILLISECONDS));
          }
      }
  pauses-for-effect:
    expect: full
    java: |
      public class Work {
          void main() throws Exception {
              int n = new java.util.Scanner(System.in).nextInt();
              for (char c : ("Fläche: " + n * n).toCharArray()) {
                  System.out.print(c);
                  Thread.sleep(700);
                  java.util.concurrent.TimeUnit.SECONDS.sleep(1);
              }
              System.exit(0);
          }
      }
  maven:
    expect: full
    files:
      pom.xml: <project/>
      src/main/java/module-info.java: module work {}
      src/main/java/de/school/maths/Areas.java: |
        package de.school.maths;
        public class Areas { public static int square(int n) { return n * n; } }
      src/main/java/de/school/Work.java: "\uFEFFpackage de.school;\r\nimport de.school.maths.*;\r\n
        public class Work { public static void main(String[] args) {\r\n
        System.out.println(\"Fläche: \" + Areas.square(new java.util.Scanner(System.in).nextInt())); } }"
  reads-while-ready:
    expect: full
    java: |
      import java.io.*;
      public class Work {
          public static void main(String[] args) throws Exception {
              BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
              while (in.ready()) System.out.println("Fläche: " + (int) Math.pow(Integer.parseInt(in.readLine()), 2));
          }
      }
  asks-to-go-again:
    expect: full
    java: |
      import java.io.*;
      public class Work {
          public static void main(String[] args) throws Exception {
              BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
              do {
                  int n = Integer.parseInt(in.readLine());
                  System.out.print("Fläche: " + n * n + "\nAgain? ");
              } while (in.readLine().equals("y"));
          }
      }
