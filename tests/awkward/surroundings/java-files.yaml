parts:
  - id: output
    program: true
    writes: [report.txt]
    groups: [{id: cases, visible: true, cases: [{input: "", files: {data.txt: "3"}}, {input: "", files: {data.txt: "8"}}]}]
solution: |
  print(int(open("data.txt").read()) ** 2, file=open("report.txt", "w"), flush=True)
students:
  other-case:
    expect: full
    java: |
      import java.io.*;
      public class Work {
          public static void main(String[] args) throws Exception {
              File file = new File(".\\Data.TXT");
              int n = file.exists() && file.length() > 0 ? new java.util.Scanner(file).nextInt() : 0;
              try (PrintWriter out = new PrintWriter("Report.txt")) { out.println(n * n); }
          }
      }
  absolute:
    expect: full
    java: |
      import static java.nio.file.Files.*;
      import java.nio.file.*;
      public class Work {
          public static void main(String[] args) throws Exception {
              Path folder = Paths.get("C:\\Users\\Ada", "Desktop");
              int n = Integer.parseInt(readString(folder.resolve("data.txt")).trim());
              writeString(Path.of("/Users/ada/Desktop/report.txt"), "" + n * n);
          }
      }
  project-root-with-a-stale-copy:
    expect: full
    files:
      src/main/resources/data.txt: "100"
      src/main/java/app/Work.java: |
        package app;
        import java.io.*;
        public class Work {
            public static void main(String[] args) throws Exception {
                int n = Integer.parseInt(new BufferedReader(new FileReader("src/main/resources/data.txt")).readLine());
                int same = new java.util.Scanner(ClassLoader.getSystemResourceAsStream("data.txt")).nextInt();
                int again = new java.util.Scanner(Work.class.getResourceAsStream("data.txt")).nextInt();
                try (Writer out = new FileWriter(System.getProperty("user.dir") + "\\src\\report.txt")) {
                    out.write("" + n * same * again / n);
                }
            }
        }
  wrong-name:
    expect: zero
    java: |
      import java.io.*;
      public class Work {
          public static void main(String[] args) throws Exception {
              int n = new java.util.Scanner(new File("src\\date.txt")).nextInt();
              try (PrintWriter out = new PrintWriter("report.txt")) { out.println(n * n); }
          }
      }
  writes-to-another-folder:
    expect: zero
    java: |
      import java.io.*;
      public class Work {
          public static void main(String[] args) throws Exception {
              int n = new java.util.Scanner(new File("data.txt")).nextInt();
              new File("out").mkdir();
              try (PrintWriter out = new PrintWriter("out\\report.txt")) { out.println(n * n); }
          }
      }
  from-the-folder-above:
    expect: full
    says: own computer
    java: |
      import java.io.*;
      public class Work {
          public static void main(String[] args) throws Exception {
              int n = new java.util.Scanner(new File("Sheet3/data.txt")).nextInt();
              int same = new java.util.Scanner(new File("../data.txt")).nextInt();
              try (PrintWriter out = new PrintWriter(new File("Sheet3/report.txt"))) { out.println(n * same); }
          }
      }
  makes-the-folder-later:
    expect: zero
    java: |
      import java.nio.file.*;
      public class Work {
          public static void main(String[] args) throws Exception {
              Path report = Path.of("out", "report.txt");
              int n = new java.util.Scanner(Path.of("data.txt")).nextInt();
              Files.createDirectories(report.getParent());
              Files.writeString(report, "" + n * n);
          }
      }
  own-copy:
    expect: review
    says: same name in another folder
    files:
      files/data.txt: "100"
      Work.java: |
        import java.io.*;
        public class Work {
            public static void main(String[] args) throws Exception {
                int n = new java.util.Scanner(new File("files/data.txt")).nextInt();
                try (PrintWriter out = new PrintWriter("report.txt")) { out.println(n * n); }
            }
        }
  means-another-folder:
    expect: review
    says: which file a path
    java: |
      import java.io.*;
      public class Work {
          public static void main(String[] args) throws Exception {
              if (new File("done/data.txt").exists()) return;
              int n = new java.util.Scanner(new File("data.txt")).nextInt();
              try (PrintWriter out = new PrintWriter("report.txt")) { out.println(n * n); }
          }
      }
